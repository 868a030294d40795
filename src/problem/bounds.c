#include "problem/bounds.h"

#include <stdio.h>

static bool fail_no_subtask(const struct program *program, const char *name, size_t nbytes,
                            grundy_error *error)
{
    char names[400] = "";
    for (const struct narrowing *at = program->narrowings; at; at = at->next) {
        char later[sizeof names];
        if (at->next && !strcmp(at->next->subtask, at->subtask))
            continue;
        memcpy(later, names, sizeof later);
        snprintf(names, sizeof names, "%.60s%s%.330s", at->subtask, *later ? ", " : "", later);
    }
    return fail(error, GRUNDY_BAD_ARGUMENT, "%.400s has no subtask '%.*s'; %s%s", program->name,
                (int)smaller(nbytes, 60), name,
                *names ? "choose from " : "add a line like: subtask small: n in 1..10", names);
}

/* `list` has names, joined by commas. */
static bool begins_with_name(const char *list, const char *name)
{
    size_t nbytes = strcspn(list, ",");
    return !strncmp(list, name, nbytes) && !name[nbytes];
}

static const char *after_name(const char *list)
{
    list += strcspn(list, ",");
    return list + (*list == ',');
}

static bool is_listed(const char *list, const char *name)
{
    while (*list && !begins_with_name(list, name))
        list = after_name(list);
    return *list;
}

static bool is_in_force(const struct subtask *subtask, const struct narrowing *narrowing)
{
    return is_listed(subtask->settings->subtask, narrowing->subtask) ||
           is_listed(subtask->settings->group, narrowing->subtask);
}

static bool check_names(const struct program *program, const char *list, grundy_error *error)
{
    for (; *list; list = after_name(list)) {
        const struct narrowing *at = program->narrowings;
        while (at && !begins_with_name(list, at->subtask))
            at = at->next;
        if (!at)
            return fail_no_subtask(program, list, strcspn(list, ","), error);
    }
    return true;
}

/* Judges name a group for every test, whether or not the problem has subtasks. */
bool subtask_find(struct subtask *subtask, const struct program *program,
                  const struct settings *settings, grundy_error *error)
{
    *subtask = (struct subtask){program->narrowings, settings, .is_limited = {0}};
    for (const struct narrowing *at = program->narrowings; at; at = at->next)
        subtask->is_limited[at->slot] |= is_in_force(subtask, at);
    return check_names(program, settings->subtask, error) &&
           (!program->narrowings || check_names(program, settings->group, error));
}

/* The first from `at` on that limits the variable, or NULL. */
static const struct narrowing *next_narrowing(const struct subtask *subtask, unsigned slot,
                                              const struct narrowing *at)
{
    if (!subtask->is_limited[slot])
        return NULL;
    while (at && (at->slot != slot || !is_in_force(subtask, at)))
        at = at->next;
    return at;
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
    return tighten(scope, limits->low, 1, &bounds->low, &bounds->has_low) &&
           tighten(scope, limits->high, -1, &bounds->high, &bounds->has_high);
}

bool bounds_of(struct run *run, const struct subtask *subtask, const struct field *field,
               struct bounds *bounds)
{
    *bounds = (struct bounds){.low.small = INT64_MIN, .high.small = INT64_MAX};
    const struct choice *override = subtask->overrides[field->slot];
    if (override)
        *bounds = (struct bounds){{.small = (int64_t)smaller(override->range.low, INT64_MAX)},
                                  {.small = (int64_t)smaller(override->range.high, INT64_MAX)},
                                  true,
                                  true};
    bool known = override || narrow(&run->scope, &field->limits, bounds);
    if (is_only_put(variable_of(run, field)) && bounds->low.small < 0)
        bounds->low.small = 0;
    for (const struct narrowing *at = subtask->narrowings;
         known && (at = next_narrowing(subtask, field->slot, at)); at = at->next)
        known = narrow(&run->scope, &at->limits, bounds);
    return known;
}

bool subtask_holds(struct run *run, const struct subtask *subtask, unsigned slot, bool *holds)
{
    const struct value *value = &run->scope.values[slot];
    struct bounds bounds;
    *holds = true;
    if (!subtask->is_limited[slot])
        return true;
    if (!bounds_of(run, subtask, &(struct field){.slot = slot}, &bounds))
        return false;
    struct array numbers = run->problem->program->variables[slot].is_array
                               ? value->array
                               : (struct array){&value->number, 1};
    for (size_t i = 0; i < numbers.count; i++)
        *holds &= bounds_hold(&bounds, (struct long_number){.small = numbers.items[i]});
    return true;
}

static bool is_constant(const struct expression *expression)
{
    return !expression ||
           (!expression->name && is_constant(expression->left) && is_constant(expression->right));
}

static bool are_constant(const struct limits *limits)
{
    return is_constant(limits->low.expression) && is_constant(limits->high.expression);
}

bool bounds_are_fixed(const struct subtask *subtask, const struct field *field)
{
    bool are_fixed = subtask->overrides[field->slot] || are_constant(&field->limits);
    for (const struct narrowing *at = subtask->narrowings;
         are_fixed && (at = next_narrowing(subtask, field->slot, at)); at = at->next)
        are_fixed = are_constant(&at->limits);
    return are_fixed;
}
