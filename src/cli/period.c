#include <inttypes.h>
#include <stdlib.h>

#include "cli/csv.h"
#include "cli/terminal.h"
#include "cli/with_game.h"
#include "output/certificate.h"

struct finding {
    const char *text; /* the GAME */
    struct game *game;
    enum need need;
    struct period period;
    bool follows_another;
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

static bool show_proof(const struct finding *finding, struct output *output, grundy_error *error)
{
    const struct proof *proof = finding->game->class->proof;
    struct buffer text = {0};
    bool summarised = !proof || proof->summarise(finding->game, finding->need, &text);
    if (summarised && proof)
        output_printf(output, "%s", text.bytes);
    buffer_free(&text);
    return summarised || fail_memory(error);
}

static bool show_as_text(const struct finding *finding, struct output *output, grundy_error *error)
{
    const struct period *period = &finding->period;
    output_printf(output, "%sgame: %s\n", finding->follows_another ? "\n" : "", finding->text);
    if (!show_rules(finding->game, output, error))
        return false;
    output_printf(output, "sequence: %s\n", need_name(finding->need));
    if (period->proved) {
        show_figures(output, "preperiod: ", period->preperiod, finding->game->width, "\n");
        show_figures(output, "period: ", period->period, finding->game->width, "\n");
        return show_proof(finding, output, error);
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
    struct output output;
    struct sink sink = {.write = output_write, .context = &output};
    bool written =
        output_open(&output, path, error) &&
        sink_close(&sink, certificate_write(&sink, finding->game, finding->need, error), error);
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
        (!invocation->certificate_path || finding->game->class->proof ||
         fail(error, GRUNDY_BAD_ARGUMENT, "--certificate is for vector games; leave it out")) &&
        game_period(finding->game, finding->need, UINT64_MAX, &finding->period, error) &&
        certify(invocation->certificate_path, finding, error) &&
        (invocation->format == FORMAT_CSV ? show_as_csv : show_as_text)(finding, output, error);
    game_release(finding->game);
    grundy_close(opened);
    return shown;
}

static bool check_request(const struct invocation *invocation, grundy_error *error)
{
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

/* A bad game among several is named, and the others are still reported. */
static enum exit_status study_all(const struct invocation *invocation, struct output *output,
                                  size_t *nreported)
{
    enum exit_status status = EXIT_YES;
    for (size_t i = 0; !output->errnum && i < invocation->noperands; i++) {
        struct finding finding = {.text = invocation->operands[i],
                                  .need = need_of_print(invocation->settings.print),
                                  .follows_another = *nreported > 0};
        grundy_error error;
        bool reported = study(invocation, &finding, output, &error);
        output_flush(output);
        *nreported += reported;
        if (!reported && invocation->noperands > 1)
            observer_note(&invocation->settings.observer, "%.60s: %s", finding.text, error.message);
        else if (!reported && *error.message)
            terminal_say(error.message);
        if (!reported)
            status = EXIT_TROUBLE;
        else if (!finding.period.proved && status == EXIT_YES)
            status = EXIT_NO;
    }
    return status;
}

static enum exit_status run(const struct invocation *invocation, grundy_error *error)
{
    if (!check_request(invocation, error))
        return EXIT_TROUBLE;
    struct output output;
    enum exit_status status = EXIT_TROUBLE;
    size_t nreported = 0;
    if (output_open(&output, invocation->output_path, error)) {
        if (invocation->format == FORMAT_CSV)
            output_printf(&output, "game,sequence,preperiod,period,searched_to\n");
        status = study_all(invocation, &output, &nreported);
    }
    return output_close(&output, nreported > 0, error) ? status : EXIT_TROUBLE;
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
    .narrowings = {{"print", "outcome|grundy", "the sequence to study (grundy)"},
                   {"format", "text|csv", "csv has a row for each game"}},
    .run = run,
};
