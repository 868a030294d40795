/* The bounds that no valid file has reached: a setter's list of missing tests. */
#include <inttypes.h>
#include <stdlib.h>

#include "problem/validate/field_check.h"
#include "problem/validate/validate.h"

static bool show(struct sink *sink, const char *what, const char *name, struct place place,
                 const struct long_number *bound, grundy_error *error)
{
    return sink_printf(sink, error, "not reached: %s%s%s%s (line %" PRIu64 ")\n", what, name,
                       bound ? ", " : "", bound ? spell_long(*bound).text : "", place.line);
}

static bool has_range(const struct validation *validation, const struct field *field)
{
    return count_limits(&validation->subtask, field->slot) > 0 || field->limits.low.expression ||
           field->limits.low.literal.digits;
}

static bool show_field(const struct validation *validation, struct run *run,
                       const struct field *field, struct sink *sink, grundy_error *error)
{
    const char *name = variable_of(run, field)->name;
    unsigned reached = validation->reached[field->index];
    struct bounds bounds;
    if (has_range(validation, field)) {
        /* Bounds that depend on other fields have no one value to show. */
        bool is_fixed = bounds_of(run, &validation->subtask, field, &bounds);
        const char *least = field->alphabet ? "the least length of " : "the least ";
        const char *greatest = field->alphabet ? "the greatest length of " : "the greatest ";
        if ((!(reached & REACHED_LOW) &&
             !show(sink, least, name, field->place, is_fixed ? &bounds.low : NULL, error)) ||
            (!(reached & REACHED_HIGH) &&
             !show(sink, greatest, name, field->place, is_fixed ? &bounds.high : NULL, error)))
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

struct hits {
    const char *name; /* NULL unless a field of this name has a range */
    unsigned reached;
};

static int compare_hits(const void *a, const void *b)
{
    const char *names[] = {((const struct hits *)a)->name, ((const struct hits *)b)->name};
    return strcmp(names[0] ? names[0] : "", names[1] ? names[1] : "");
}

/* As in testlib's log, fields of one name share a line, and the names are in order. */
static bool write_overview(const struct validation *validation, struct sink *sink,
                           grundy_error *error)
{
    const struct program *program = validation->problem->program;
    struct hits hits[MAX_NAMES] = {0};
    for (size_t i = 0; i < program->nstatements; i++) {
        const struct statement *read = validation->problem->shortcuts.all[i];
        for (const struct field *field = read->kind == DO_READ ? read->fields : NULL; field;
             field = field->next) {
            if (!has_range(validation, field))
                continue;
            const struct variable *variable = &program->variables[field->slot];
            const unsigned slot = variable->column ? variable->column : field->slot;
            hits[slot].name = variable->name;
            hits[slot].reached |= validation->reached[field->index];
        }
    }
    qsort(hits, COUNT_OF(hits), sizeof *hits, compare_hits);
    for (const struct hits *at = hits; at < hits + COUNT_OF(hits); at++)
        if (at->name && !sink_printf(sink, error, "\"%s\":%s%s\n", at->name,
                                     at->reached & REACHED_LOW ? " min-value-hit" : "",
                                     at->reached & REACHED_HIGH ? " max-value-hit" : ""))
            return false;
    return true;
}

bool validation_list_unreached(const struct validation *validation, struct sink *sink,
                               grundy_error *error)
{
    if (validation->settings->overview)
        return validation->ninvalid > 0 || write_overview(validation, sink, error);
    const struct problem *problem = validation->problem;
    grundy_error unheard;
    struct run run;
    bool listed = run_open(&run, problem, NULL, validation->settings, error);
    run.scope.error = &unheard;
    for (size_t i = 0; listed && validation->nvalid > 0 && i < problem->program->nstatements; i++)
        listed = show_statement(validation, &run, problem->shortcuts.all[i], sink, error);
    run_close(&run);
    return listed;
}
