#include <inttypes.h>
#include <stdlib.h>

#include "cli/csv.h"
#include "cli/with_game.h"
#include "games/vector/vector.h"
#include "output/certificate.h"

struct finding {
    const char *text; /* the GAME */
    struct game *game;
    enum need need;
    struct period period;
};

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
    output_printf(output, "%s,%s", cell, need_name(finding->need));
    free(cell);
    unsigned count = period->proved ? finding->game->width : 0;
    show_figures(output, ",", period->preperiod, count, "");
    show_figures(output, ",", period->period, count, "");
    show_figures(output, ",", &period->searched_to, !period->proved, "\n");
    return true;
}

static void show_proof(const struct vector_game *vector, enum need need, struct output *output)
{
    uint64_t corner[MAX_WIDTH];
    output_printf(output, "proved on: %" PRIu64 " positions\n",
                  formula_proof_box(&vector->formulas[need], &vector->rules, corner));
    show_figures(output, "weights: ", vector->rules.weights, vector->rules.width, "\n");
}

static bool show_as_text(const struct finding *finding, struct output *output, grundy_error *error)
{
    const struct period *period = &finding->period;
    output_printf(output, "game: %s\n", finding->text);
    if (!show_rules(finding->game, output, error))
        return false;
    output_printf(output, "sequence: %s\n", need_name(finding->need));
    if (period->proved) {
        show_figures(output, "preperiod: ", period->preperiod, finding->game->width, "\n");
        show_figures(output, "period: ", period->period, finding->game->width, "\n");
        if (game_as_vector(finding->game))
            show_proof(game_as_vector(finding->game), finding->need, output);
        return true;
    }
    show_figures(output, "searched to: ", &period->searched_to, 1, "\n");
    if (period->why_not)
        output_printf(output, "result: %s\n", period->why_not);
    else
        output_printf(output, "result: none proved; %s\n", bound_advice(period->bound));
    return true;
}

static bool certify(const char *path, const struct finding *finding, grundy_error *error)
{
    if (!path)
        return true;
    if (!finding->period.proved) {
        observer_note(&finding->game->settings.observer, "nothing is proved, so %s is not written",
                      path);
        return true;
    }
    const struct vector_game *vector = game_as_vector(finding->game);
    struct output output;
    bool written = output_open(&output, path, error) &&
                   certificate_write(output.stream, output.name, &vector->rules,
                                     &vector->formulas[finding->need], error);
    return output_close(&output, written, error);
}

static bool study(const struct invocation *invocation, struct finding *finding,
                  struct output *output, grundy_error *error)
{
    grundy_game *opened = NULL;
    if (!open_game(&opened, invocation, finding->text, error) ||
        !catalog_has_positions(opened, error)) {
        grundy_close(opened);
        return false;
    }
    finding->game = opened->game;
    game_hold(finding->game);
    bool shown =
        (!invocation->certificate_path || game_as_vector(finding->game) ||
         fail(error, GRUNDY_BAD_ARGUMENT,
              "--certificate is for vector games and the wand; leave it out")) &&
        game_period(finding->game, finding->need, UINT64_MAX, &finding->period, error) &&
        certify(invocation->certificate_path, finding, error) &&
        (invocation->format == FORMAT_CSV ? show_as_csv : show_as_text)(finding, output, error);
    game_release(finding->game);
    grundy_close(opened);
    return shown;
}

static bool check_request(const struct invocation *invocation, grundy_error *error)
{
    if (invocation->settings.print > PRINT_GRUNDY || invocation->format == FORMAT_DOT)
        return fail(error, GRUNDY_BAD_ARGUMENT,
                    "period takes --print grundy or outcome, and --format text or csv");
    const char *certificate = invocation->certificate_path;
    if (certificate && invocation->noperands > 1)
        return fail(error, GRUNDY_BAD_ARGUMENT, "a certificate is for one GAME; give only one");
    if (certificate && outputs_clash(certificate, invocation->output_path))
        return fail(
            error, GRUNDY_BAD_ARGUMENT,
            "the certificate and the report need a file each; name another for one of them");
    if (certificate &&
        !output_spares(certificate, catalog_rule_file(invocation->operands[0]), error))
        return false;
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
