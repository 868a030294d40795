#include <inttypes.h>
#include <stdlib.h>

#include "reports/reports.h"

struct period_report {
    const char *text; /* the GAME */
    struct game *game;
    enum need need;
    struct period period;
};

static const char *sequence_of(const struct period_report *report)
{
    return report->game->settings.misere ? "misere" : need_name(report->need);
}

/* A line of the text, and a column of the CSV. */
struct row {
    const char *name;
    const uint64_t *figures;
    unsigned count; /* 0 if it does not apply */
};

enum { MAX_ROWS = 9 };

static size_t list_rows(const struct settings *settings, const struct period *period,
                        unsigned width, const struct details *details, struct row *rows)
{
    size_t count = 0;
    rows[count++] = (struct row){"preperiod", period->preperiod, period->proved ? width : 0};
    rows[count++] = (struct row){"period", period->period, period->proved ? width : 0};
    rows[count++] = (struct row){"searched to", &period->searched_to, !period->proved};
    if (settings->misere)
        rows[count++] = (struct row){"order", &period->order, period->order > 0};
    if (!settings->details)
        return count;
    rows[count++] = (struct row){"largest value", &details->largest_value, details->has_largest};
    rows[count++] = (struct row){"at heap", &details->largest_at, details->has_largest};
    rows[count++] = (struct row){"rare mask", &details->rare_mask, details->has_rare};
    rows[count++] = (struct row){"rare heaps", &details->nrare, details->has_rare};
    rows[count++] = (struct row){"last rare heap", &details->last_rare, details->has_rare};
    return count;
}

void report_period_heading(const struct settings *settings, struct sink *sink)
{
    struct row rows[MAX_ROWS];
    if (settings->format != FORMAT_CSV)
        return;
    sink_put(sink, "game,sequence");
    for (size_t i = 0,
                count = list_rows(settings, &(struct period){0}, 0, &(struct details){0}, rows);
         i < count; i++) {
        sink_put(sink, ",");
        for (const char *at = rows[i].name; *at; at++)
            sink_put(sink, "%c", *at == ' ' ? '_' : *at);
    }
    sink_put(sink, "\n");
}

static void show_figures(struct sink *sink, struct row row)
{
    for (unsigned i = 0; i < row.count; i++)
        sink_put(sink, "%s%" PRIu64, i ? " " : "", row.figures[i]);
}

static bool show_as_csv(const struct period_report *report, const struct row *rows, size_t nrows,
                        struct sink *sink, grundy_error *error)
{
    char *cell = malloc(2 * strlen(report->text) + 3);
    if (!cell)
        return fail_memory(error);
    *put_csv_cell(cell, report->text) = 0;
    sink_put(sink, "%s,%s", cell, sequence_of(report));
    free(cell);
    for (size_t i = 0; i < nrows; i++) {
        sink_put(sink, ",");
        show_figures(sink, rows[i]);
    }
    sink_put(sink, "\n");
    return true;
}

static void show_lines(const struct row *rows, size_t nrows, struct sink *sink)
{
    for (size_t i = 0; i < nrows; i++) {
        if (rows[i].count == 0)
            continue;
        sink_put(sink, "%s: ", rows[i].name);
        show_figures(sink, rows[i]);
        sink_put(sink, "\n");
    }
}

static bool show_result(const struct period_report *report, struct sink *sink, grundy_error *error)
{
    const struct period *period = &report->period;
    const struct proof *proof = period->prover->class->proof;
    if (period->proved)
        return !proof || !proof->summarise ||
               proof->summarise(period->prover, report->need, &sink->pending.text) ||
               fail_memory(error);
    if (period->why_not)
        sink_put(sink, "result: %s\n", period->why_not);
    else
        sink_put(sink, "result: none proved; %s\n", bound_advice(period->bound));
    if (period->is_guessed)
        sink_put(sink,
                 "looks like: preperiod %" PRIu64 ", period %" PRIu64 ", saltus %" PRIu64
                 " (not proved)\n",
                 period->preperiod[0], period->period[0], period->saltus);
    return true;
}

static bool show(const struct settings *settings, const struct period_report *report,
                 struct sink *sink, grundy_error *error)
{
    struct game *game = report->game;
    struct details details = {0};
    struct row rows[MAX_ROWS];
    if (settings->details && !game_details(game, &details, error))
        return false;
    struct period period = report->period;
    period.searched_to = larger(period.searched_to, details.last_heap);
    size_t nrows = list_rows(settings, &period, game->width, &details, rows);
    if (settings->format == FORMAT_CSV)
        return show_as_csv(report, rows, nrows, sink, error);
    sink_put(sink, "game: %s\n", report->text);
    if (!report_rules(game, sink, error))
        return false;
    sink_put(sink, "sequence: %s\n", sequence_of(report));
    show_lines(rows, nrows, sink);
    return show_result(report, sink, error);
}

grundy_period public_period(const struct period *period, unsigned width)
{
    grundy_period given = {.proved = period->proved,
                           .ncounters = width,
                           .searched_to = period->proved ? 0 : period->searched_to};
    if (!period->is_guessed) {
        memcpy(given.preperiod, period->preperiod, sizeof given.preperiod);
        memcpy(given.period, period->period, sizeof given.period);
    }
    return given;
}

bool report_period(const struct settings *settings, struct game *game, const char *text,
                   struct sink *sink, grundy_output certificate, bool *is_proved,
                   grundy_error *error)
{
    struct period_report report = {text, game, need_of_print(sequence_print(settings)), {0}};
    struct sink proof = {.write = certificate.write, .context = certificate.context};
    if (certificate.write && !game->class->proof && !game->class->find_automaton)
        return fail(error, GRUNDY_BAD_ARGUMENT,
                    "this game has no periods to certify; leave out --certificate");
    if (!game_can_print(game, sequence_print(settings), error) ||
        !game_period(game, report.need, UINT64_MAX, &report.period, error) ||
        !game_guess_period(game, report.need, &report.period, error))
        return false;
    const struct game *prover = report.period.prover;
    *is_proved = report.period.proved;
    if (certificate.write && *is_proved && !prover->class->proof)
        return fail(
            error, GRUNDY_BAD_ARGUMENT,
            "this period follows from a formula; `grundy prove --certificate` certifies that");
    return (!certificate.write || !*is_proved ||
            sink_close(&proof, certificate_write(&proof, prover, report.need, error), error)) &&
           show(settings, &report, sink, error);
}
