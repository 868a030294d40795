#include "cli/output.h"
#include "cli/stats.h"

static size_t count_inputs(const struct invocation *invocation)
{
    return larger(invocation->noperands - 1, 1);
}

static const char *input_name(const struct invocation *invocation, size_t index)
{
    return invocation->noperands > 1 ? invocation->operands[index + 1] : "-";
}

static bool evaluate_inputs(const struct invocation *invocation, grundy_game *game,
                            struct output *output, grundy_record *record, grundy_error *error)
{
    struct answers totals = {0};
    for (size_t i = 0; i < count_inputs(invocation); i++) {
        struct evaluation evaluation = {
            &game->settings, {.write = output_write, .context = output}, record};
        struct source source;
        bool evaluated = source_open(&source, input_path(input_name(invocation, i)), error) &&
                         evaluate_source(&evaluation, game, source, error);
        source_close(&source);
        if (!evaluated)
            return false;
        answers_add_tallies(&totals, &evaluation.sink.pending);
    }
    char text[TOTALS_MAX_NBYTES];
    if (invocation->settings.print == PRINT_COUNT)
        output_write(output, text, spell_totals(text, &totals, invocation->settings.draws));
    return true;
}

static enum exit_status run(const struct invocation *invocation, grundy_error *error)
{
    if (invocation->settings.nshards && count_inputs(invocation) > 1)
        return exit_status_of(
            fail(error, GRUNDY_BAD_ARGUMENT, "--shard takes one FILE; run it for each"));
    for (size_t i = 0; i < count_inputs(invocation); i++)
        if (!output_spares(invocation->output_path, input_name(invocation, i), error))
            return EXIT_TROUBLE;

    grundy_game *game = NULL;
    struct output output;
    struct stats stats;
    bool succeeded = output_open(&output, invocation->output_path, error) &&
                     stats_open_game(&stats, &game, invocation, error) &&
                     evaluate_inputs(invocation, game, &output, &stats.record, error);
    succeeded = output_close(&output, succeeded, error);
    if (succeeded)
        stats_show(&stats, invocation);
    grundy_close(game);
    return exit_status_of(succeeded);
}

const struct command eval_command = {
    .name = "eval",
    .bit = EVAL,
    .operands = "GAME [FILE...]",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .summary = "Answer each query of the files, or of standard input, in order.",
    .example = "echo '0 0 0 4' | grundy eval wand --print move",
    .run = run,
};
