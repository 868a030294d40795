/* The bounds that no valid file has reached: a setter's list of missing tests. */
#include <inttypes.h>

#include "problem/field_check.h"
#include "problem/validate.h"

static bool show(struct sink *sink, const char *what, const char *name, struct place place,
                 const struct long_number *bound, grundy_error *error)
{
    return sink_printf(sink, error, "not reached: %s%s%s%s (line %" PRIu64 ")\n", what, name,
                       bound ? ", " : "", bound ? spell_long(*bound).text : "", place.line);
}

static bool show_field(const struct validation *validation, struct run *run,
                       const struct field *field, struct sink *sink, grundy_error *error)
{
    const char *name = variable_of(run, field)->name;
    unsigned reached = validation->reached[field->index];
    const struct limits *narrower = validation->subtask.limits[field->slot];
    struct bounds bounds;
    if (narrower || field->limits.low.expression || field->limits.low.literal.digits) {
        /* Bounds that depend on other fields have no one value to show. */
        bool is_fixed = bounds_of(run, &validation->subtask, field, &bounds);
        if ((!(reached & REACHED_LOW) &&
             !show(sink, "the least ", name, field->place, is_fixed ? &bounds.low : NULL, error)) ||
            (!(reached & REACHED_HIGH) && !show(sink, "the greatest ", name, field->place,
                                                is_fixed ? &bounds.high : NULL, error)))
            return false;
    }
    struct long_number total = {0};
    return !field->total || reached & REACHED_TOTAL ||
           show(sink, "the total of ", name, field->place,
                evaluate_number(&run->scope, field->total, &total.small) ? &total : NULL, error);
}

static bool show_statement(const struct validation *validation, struct run *run,
                           const struct statement *statement, struct sink *sink,
                           grundy_error *error)
{
    struct long_number most = {0};
    for (const struct field *field = statement->kind == DO_READ ? statement->fields : NULL; field;
         field = field->next)
        if (!show_field(validation, run, field, sink, error))
            return false;
    return statement->kind != DO_UNTIL || !statement->expression ||
           validation->reached[run->problem->program->nfields + statement->index] ||
           show(sink, "the most ", "rounds", statement->place,
                evaluate_number(&run->scope, statement->expression, &most.small) ? &most : NULL,
                error);
}

bool validation_list_unreached(const struct validation *validation, struct sink *sink,
                               grundy_error *error)
{
    const struct problem *problem = validation->problem;
    grundy_error unheard;
    struct run run;
    bool listed = run_open(&run, problem, NULL, validation->settings, error);
    run.scope.error = &unheard;
    for (size_t i = 0; listed && validation->nvalid > 0 && i < problem->program->nstatements; i++)
        listed = show_statement(validation, &run, problem->hints.all[i], sink, error);
    run_close(&run);
    return listed;
}
