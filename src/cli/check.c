#include <inttypes.h>

#include "api/evaluate.h"
#include "check/checker.h"
#include "cli/output.h"
#include "cli/stats.h"

static void show_mistake(const struct checker *checker, const char *input_name,
                         struct output *output)
{
    const struct mistake *first = &checker->first;
    if (first->query)
        output_printf(output, "query %" PRIu64 " is wrong (%s, line %" PRIu64 "): ", first->query,
                      input_name, first->input_line);
    if (*first->expected)
        output_printf(output, "expected '%s', but ", first->expected);
    if (*first->found || first->is_blank_line)
        output_printf(output, "line %" PRIu64 " of %s has %s'%s'\n", first->answer_line,
                      checker->name, *first->expected ? "" : "an extra ", first->found);
    else
        output_printf(output, "%s has no answer for it\n", checker->name);
}

static void show_verdict(const struct checker *checker, const char *input_name, enum print print,
                         struct output *output)
{
    if (checker->nwrong + checker->nextra == 0) {
        output_printf(output, "ok: %" PRIu64 " %s, all right\n", checker->nqueries,
                      checker->nqueries == 1 ? "query" : "queries");
        return;
    }
    show_mistake(checker, input_name, output);
    if (print == PRINT_COUNT)
        output_printf(output, "wrong: %" PRIu64 " of the totals' words", checker->nwrong);
    else
        output_printf(output, "wrong: %" PRIu64 " of %" PRIu64 " answers", checker->nwrong,
                      checker->nqueries);
    if (checker->nextra)
        output_printf(output, ", and %" PRIu64 " extra", checker->nextra);
    output_printf(output, "\n");
}

static bool compare(const struct invocation *invocation, const struct grundy_game *game,
                    struct checker *checker, grundy_record *record, struct output *output,
                    grundy_error *error)
{
    struct source input = {0};
    struct source answers = {0};
    bool compared = source_open(&input, input_path(invocation->operands[1]), error) &&
                    source_open(&answers, input_path(invocation->operands[2]), error);
    if (compared && input.stream == answers.stream)
        compared =
            fail(error, GRUNDY_BAD_ARGUMENT, "only one of the two files can be standard input");
    struct evaluation evaluation = {.settings = &game->settings, .record = record};
    checker_open(checker, answers.name, answers.stream, &game->settings, &evaluation.sink);
    compared = compared && evaluate_source(&evaluation, game, input, error);
    if (compared && invocation->settings.print == PRINT_COUNT)
        checker_compare_totals(checker, &evaluation.sink.pending, game->settings.draws);
    compared = checker_close(checker, compared, error);
    if (compared)
        show_verdict(checker, input.name, invocation->settings.print, output);
    source_close(&input);
    source_close(&answers);
    return compared;
}

static enum exit_status run(const struct invocation *invocation, grundy_error *error)
{
    if (!output_spares(invocation->output_path, invocation->operands[1], error) ||
        !output_spares(invocation->output_path, invocation->operands[2], error))
        return EXIT_TROUBLE;

    if (!checker_can_tell_words(&invocation->settings, error))
        return EXIT_TROUBLE;

    grundy_game *game = NULL;
    struct output output;
    struct checker checker = {0};
    struct stats stats;
    bool succeeded = output_open(&output, invocation->output_path, error) &&
                     stats_open_game(&stats, &game, invocation, error) &&
                     compare(invocation, game, &checker, &stats.record, &output, error);
    succeeded = output_close(&output, succeeded, error);
    if (succeeded)
        stats_show(&stats, invocation);
    grundy_close(game);
    return succeeded && checker.nwrong + checker.nextra > 0 ? EXIT_NO : exit_status_of(succeeded);
}

const struct command check_command = {
    .name = "check",
    .bit = CHECK,
    .operands = "GAME INPUT ANSWERS",
    .min_operands = 3,
    .max_operands = 3,
    .summary = "Compare an answer file with the truth.",
    .example = "grundy check nim 1.in 1.out --layout t-counted --words first,second",
    .run = run,
};
