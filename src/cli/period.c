#include <inttypes.h>
#include <stdlib.h>

#include "cli/csv.h"
#include "cli/with_game.h"

struct finding {
    const char *text; /* the GAME */
    struct game *game;
    enum need need;
    struct period period;
};

static const char *const need_names[] = {[NEED_VALUE] = "grundy", [NEED_OUTCOME] = "outcome"};

static void show_figures(struct output *output, const char *before, const uint64_t *figures,
                         unsigned count, const char *after)
{
    output_printf(output, "%s", before);
    for (unsigned i = 0; i < count; i++)
        output_printf(output, "%s%" PRIu64, i ? " " : "", figures[i]);
    output_printf(output, "%s", after);
}

static bool show_as_csv(const struct finding *finding, struct output *output, grundy_error *error)
{
    const struct period *period = &finding->period;
    char *cell = malloc(2 * strlen(finding->text) + 3);
    if (!cell)
        return fail_memory(error);
    *put_csv_cell(cell, finding->text) = 0;
    output_printf(output, "%s,%s", cell, need_names[finding->need]);
    free(cell);
    unsigned count = period->proved ? finding->game->width : 0;
    show_figures(output, ",", period->preperiod, count, "");
    show_figures(output, ",", period->period, count, "");
    show_figures(output, ",", &period->searched_to, !period->proved, "\n");
    return true;
}

static bool show_as_text(const struct finding *finding, struct output *output, grundy_error *error)
{
    const struct period *period = &finding->period;
    output_printf(output, "game: %s\n", finding->text);
    if (!show_rules(finding->game, output, error))
        return false;
    output_printf(output, "sequence: %s\n", need_names[finding->need]);
    if (period->proved) {
        show_figures(output, "preperiod: ", period->preperiod, finding->game->width, "\n");
        show_figures(output, "period: ", period->period, finding->game->width, "\n");
        return true;
    }
    show_figures(output, "searched to: ", &period->searched_to, 1, "\n");
    if (period->why_not)
        output_printf(output, "result: %s\n", period->why_not);
    else
        output_printf(output, "result: none proved; %s searches further\n",
                      period->memory_bound ? "--max-memory" : "--max-heap");
    return true;
}

static bool study(const struct invocation *invocation, struct finding *finding,
                  struct output *output, grundy_error *error)
{
    finding->game = catalog_open_game(finding->text, &invocation->settings, error);
    if (!finding->game)
        return false;
    game_hold(finding->game);
    bool shown =
        game_period(finding->game, finding->need, &finding->period, error) &&
        (invocation->format == FORMAT_CSV ? show_as_csv : show_as_text)(finding, output, error);
    game_release(finding->game);
    game_close(finding->game);
    return shown;
}

static bool check_request(const struct invocation *invocation, grundy_error *error)
{
    if (invocation->settings.print > PRINT_GRUNDY || invocation->format == FORMAT_DOT)
        return fail(error, GRUNDY_BAD_ARGUMENT,
                    "period takes --print grundy or outcome, and --format text or csv");
    for (size_t i = 1; i < invocation->noperands; i++)
        if (!output_spares(invocation->output_path, catalog_rule_file(invocation->operands[i]),
                           error))
            return false;
    return true;
}

static enum exit_status run(const struct invocation *invocation, grundy_error *error)
{
    if (!check_request(invocation, error))
        return EXIT_TROUBLE;
    struct output output;
    bool succeeded = output_open(&output, invocation->output_path, error);
    bool all_proved = true;
    if (succeeded && invocation->format == FORMAT_CSV)
        output_printf(&output, "game,sequence,preperiod,period,searched_to\n");
    for (size_t i = 0; succeeded && !output.errnum && i < invocation->noperands; i++) {
        struct finding finding = {.text = invocation->operands[i],
                                  .need = need_of_print(invocation->settings.print)};
        if (i > 0 && invocation->format == FORMAT_TEXT)
            output_printf(&output, "\n");
        succeeded = study(invocation, &finding, &output, error);
        all_proved &= finding.period.proved;
        output_flush(&output);
    }
    succeeded = output_close(&output, succeeded, error);
    return succeeded && !all_proved ? EXIT_NO : exit_status_of(succeeded);
}

const struct command period_command = {
    .name = "period",
    .bit = PERIOD,
    .operands = "GAME...",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .summary = "Find and prove the least preperiod and period.",
    .example = "grundy period sub:2,5 sub:1,6,14 --format csv",
    .default_print = PRINT_GRUNDY,
    .run = run,
};
