#include "cli/input.h"
#include "cli/output.h"
#include "cli/stats.h"

static size_t count_inputs(const struct invocation *invocation)
{
    return larger(invocation->noperands - 1, 1);
}

static const char *input_path(const struct invocation *invocation, size_t index)
{
    return invocation->noperands > 1 ? invocation->operands[index + 1] : "-";
}

static bool evaluate_inputs(const struct invocation *invocation, const struct grundy_game *game,
                            struct evaluation *evaluation, grundy_error *error)
{
    bool evaluated = true;
    for (size_t i = 0; evaluated && i < count_inputs(invocation); i++) {
        struct source source;
        evaluated = input_open(&source, input_path(invocation, i), error) &&
                    evaluate_source(evaluation, game, source, error);
        source_close(&source);
    }
    return evaluation_finish(evaluation, evaluated, error);
}

static enum exit_status run(const struct invocation *invocation, grundy_error *error)
{
    for (size_t i = 0; i < count_inputs(invocation); i++)
        if (!output_spares(invocation->output_path, input_path(invocation, i), error))
            return EXIT_TROUBLE;

    double start_seconds = machine_seconds();
    struct grundy_game game = {0};
    struct output output;
    struct evaluation evaluation = {.settings = &invocation->settings,
                                    .sink = {.write = output_write, .context = &output}};
    bool succeeded = output_open(&output, invocation->output_path, error) &&
                     catalog_open(&game, invocation->operands[0], &invocation->settings, error) &&
                     evaluate_inputs(invocation, &game, &evaluation, error);
    succeeded = output_close(&output, succeeded, error);
    if (succeeded)
        stats_show(invocation->stats, &evaluation, &game, machine_seconds() - start_seconds);
    game_close(game.game);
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
