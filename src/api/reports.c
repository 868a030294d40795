/* The public functions for periods, proofs, tables and pictures. */
#include "reports/reports.h"
#include "api/call.h"
#include "jobs/evaluate.h"
#include "jobs/jobs.h"

grundy_status grundy_find_period(grundy_game *game, grundy_sequence sequence, grundy_period *period,
                                 grundy_error *error)
{
    struct call call;
    struct period found;
    const enum need need = sequence == GRUNDY_VALUES ? NEED_VALUE : NEED_OUTCOME;
    bool searched = call_begin(&call, game, NULL, (grundy_output){0}) &&
                    is_given(period, "the result", &call.error) && call_hold(&call) &&
                    (sequence <= GRUNDY_OUTCOMES ||
                     fail(&call.error, GRUNDY_BAD_ARGUMENT, "there is no such sequence")) &&
                    game_period(call.held, need, UINT64_MAX, &found, &call.error) &&
                    game_guess_period(call.held, need, &found, &call.error);
    if (searched)
        *period = public_period(&found, call.held->width);
    return call_end(&call, searched, error);
}

grundy_status grundy_write_period(grundy_game *game, const char *const *options,
                                  grundy_output output, grundy_output certificate, bool *is_proved,
                                  grundy_error *error)
{
    struct call call;
    bool written =
        call_begin(&call, game, options, output) && is_given(is_proved, "is_proved", &call.error);
    if (written)
        report_period_heading(&call.settings, &call.sink);
    written = written && call_hold(&call) &&
              report_period(&call.settings, call.held, game->text, &call.sink, certificate,
                            is_proved, &call.error);
    return call_end(&call, written, error);
}

grundy_status grundy_prove(grundy_game *game, const char *const *options, grundy_output output,
                           grundy_output certificate, grundy_proof *proof, grundy_error *error)
{
    struct call call;
    bool ran = call_begin(&call, game, options, output) &&
               is_given(proof, "the result", &call.error) && call_hold(&call) &&
               report_proof(&call.settings, call.held, game->text, &call.sink, certificate, proof,
                            &call.error);
    return call_end(&call, ran, error);
}

grundy_status grundy_survey_games(const char *const *games, size_t count,
                                  const char *const *options, const grundy_watcher *watcher,
                                  grundy_output output, grundy_survey *totals, grundy_error *error)
{
    struct call call;
    bool ran = call_begin_alone(&call, options, watcher, output) &&
               is_given(totals, "totals", &call.error) &&
               (!count || is_given(games, "games", &call.error));
    for (size_t i = 0; ran && i < count; i++)
        ran = is_given(games[i], "a game", &call.error);
    ran = ran && survey_games(games, count, &call.settings, &call.sink, totals, &call.error);
    return call_end(&call, ran, error);
}

grundy_status grundy_survey_file(grundy_input games, const char *const *options,
                                 const grundy_watcher *watcher, grundy_output output,
                                 grundy_survey *totals, grundy_error *error)
{
    struct call call;
    struct source source = {0};
    bool ran = call_begin_alone(&call, options, watcher, output) &&
               is_given(totals, "totals", &call.error) &&
               input_open(&source, games, &call.settings, &call.error) &&
               survey_source(source, &call.settings, &call.sink, totals, &call.error);
    source_close(&source);
    return call_end(&call, ran, error);
}

grundy_status grundy_write_table(grundy_game *game, const char *const *options,
                                 grundy_output output, grundy_error *error)
{
    struct call call;
    bool written = call_begin(&call, game, options, output) && call_hold(&call) &&
                   report_table(&call.settings, call.held, &call.sink, &call.error);
    return call_end(&call, written, error);
}

static grundy_wide wide_of(uint128 number)
{
    return (grundy_wide){(uint64_t)number, (uint64_t)(number >> 64)};
}

grundy_status grundy_count(grundy_game *game, const char *const *options, grundy_counts *counts,
                           grundy_error *error)
{
    struct call call;
    struct counts found;
    bool counted = call_begin(&call, game, options, (grundy_output){0}) &&
                   is_given(counts, "counts", &call.error) && call_hold(&call) &&
                   count_outcomes(&call.settings, call.held, &found, &call.error);
    if (counted)
        *counts = (grundy_counts){wide_of(found.positions), wide_of(found.outcomes[OUTCOME_WIN]),
                                  wide_of(found.outcomes[OUTCOME_LOSS]),
                                  wide_of(found.outcomes[OUTCOME_DRAW])};
    return call_end(&call, counted, error);
}

grundy_status grundy_write_plot(grundy_game *game, const char *const *options, grundy_output output,
                                grundy_plotter *plotter, grundy_error *error)
{
    struct call call;
    bool written = call_begin(&call, game, options, output) &&
                   is_given(plotter, "plotter", &call.error) && call_hold(&call) &&
                   report_picture(&call.settings, call.held, game->text, &call.sink, &call.error);
    if (written)
        *plotter = call.held->class->list_options ? GRUNDY_DOT : GRUNDY_GNUPLOT;
    return call_end(&call, written, error);
}
