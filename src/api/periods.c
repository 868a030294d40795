/* The public functions for the period of one game. */
#include "api/call.h"
#include "reports/reports.h"

grundy_status grundy_find_period(grundy_game *game, grundy_sequence sequence, grundy_period *period,
                                 grundy_error *error)
{
    struct call call;
    struct period found;
    bool searched = call_begin(&call, game, NULL, (grundy_output){0}) &&
                    is_given(period, "the result", &call.error) && call_hold(&call) &&
                    (sequence <= GRUNDY_OUTCOMES ||
                     fail(&call.error, GRUNDY_BAD_ARGUMENT, "there is no such sequence")) &&
                    game_period(call.held, sequence == GRUNDY_VALUES ? NEED_VALUE : NEED_OUTCOME,
                                UINT64_MAX, &found, &call.error);
    if (searched)
        *period = (grundy_period){.proved = found.proved,
                                  .ncounters = call.held->width,
                                  .searched_to = found.proved ? 0 : found.searched_to};
    if (searched && !found.is_guessed) {
        memcpy(period->preperiod, found.preperiod, sizeof found.preperiod);
        memcpy(period->period, found.period, sizeof found.period);
    }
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
