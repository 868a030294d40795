/* The public functions for tables and pictures. */
#include "api/call.h"
#include "reports/reports.h"

grundy_status grundy_write_table(grundy_game *game, const char *const *options,
                                 grundy_output output, grundy_error *error)
{
    struct call call;
    bool written = call_begin(&call, game, options, output) && call_hold(&call) &&
                   report_table(&call.settings, call.held, &call.sink, &call.error);
    return call_end(&call, written, error);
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
