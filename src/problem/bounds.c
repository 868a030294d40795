#include "problem/bounds.h"

#include <stdio.h>

static bool fail_no_subtask(const struct program *program, const char *name, grundy_error *error)
{
    char names[400] = "";
    for (const struct narrowing *at = program->narrowings; at; at = at->next) {
        char later[sizeof names];
        if (at->next && !strcmp(at->next->subtask, at->subtask))
            continue;
        memcpy(later, names, sizeof later);
        snprintf(names, sizeof names, "%.60s%s%.330s", at->subtask, *later ? ", " : "", later);
    }
    return fail(error, GRUNDY_BAD_ARGUMENT, "%.400s has no subtask '%.60s'; %s%s", program->name,
                name, *names ? "choose from " : "add a line like: subtask small: n in 1..10",
                names);
}

bool subtask_find(struct subtask *subtask, const struct program *program, const char *name,
                  grundy_error *error)
{
    bool exists = !*name;
    *subtask = (struct subtask){0};
    for (const struct narrowing *at = program->narrowings; at; at = at->next) {
        if (strcmp(at->subtask, name) != 0)
            continue;
        if (subtask->limits[at->slot]) {
            fail_at(error, at->place, "the subtask limits this field twice; keep one range");
            return error_name_file(error, program->name);
        }
        subtask->limits[at->slot] = &at->limits;
        exists = true;
    }
    return exists || fail_no_subtask(program, name, error);
}

/* `sign` is 1 for a lower bound, which can only rise, and -1 for an upper one. */
static bool tighten(struct scope *scope, struct limit limit, int sign, struct long_number *bound,
                    bool *exists)
{
    struct long_number number = limit.literal;
    if (!limit.expression && !number.digits)
        return true;
    if (limit.expression && !evaluate_number(scope, limit.expression, &number.small))
        return false;
    if (!*exists || sign * long_compare(number, *bound) > 0)
        *bound = number;
    *exists = true;
    return true;
}

static bool narrow(struct scope *scope, const struct limits *limits, struct bounds *bounds)
{
    return !limits || (tighten(scope, limits->low, 1, &bounds->low, &bounds->has_low) &&
                       tighten(scope, limits->high, -1, &bounds->high, &bounds->has_high));
}

bool bounds_of(struct run *run, const struct subtask *subtask, const struct field *field,
               struct bounds *bounds)
{
    *bounds = (struct bounds){.low.small = INT64_MIN, .high.small = INT64_MAX};
    return narrow(&run->scope, &field->limits, bounds) &&
           narrow(&run->scope, subtask->limits[field->slot], bounds);
}

static bool is_constant(const struct expression *expression)
{
    return !expression ||
           (!expression->name && is_constant(expression->left) && is_constant(expression->right));
}

static bool are_constant(const struct limits *limits)
{
    return !limits || (is_constant(limits->low.expression) && is_constant(limits->high.expression));
}

bool bounds_are_fixed(const struct subtask *subtask, const struct field *field)
{
    return are_constant(&field->limits) && are_constant(subtask->limits[field->slot]);
}
