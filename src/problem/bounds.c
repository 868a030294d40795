#include "problem/bounds.h"

#include <inttypes.h>
#include <stdio.h>

/* Each is tested for each number. --subtask has room for this many names. */
enum { MAX_LIMITS = 512 };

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

static bool add_limits(struct subtask *subtask, const struct program *program,
                       const struct narrowing *narrowing, grundy_error *error)
{
    const unsigned slot = narrowing->slot;
    if (count_limits(subtask, slot) == MAX_LIMITS)
        return fail(error, GRUNDY_BAD_ARGUMENT,
                    "%.400s: these subtasks limit one name more than %d times; join the ranges "
                    "with min and max",
                    program->name, MAX_LIMITS);
    return buffer_append(&subtask->limits[slot], &narrowing->limits, sizeof narrowing->limits) ||
           fail_memory(error);
}

/* Judges name a group for every test, whether or not the problem has subtasks. */
bool subtask_find(struct subtask *subtask, const struct program *program,
                  const struct settings *settings, grundy_error *error)
{
    for (const struct narrowing *at = program->narrowings; at; at = at->next)
        if ((is_listed(settings->subtask, at->subtask) ||
             is_listed(settings->group, at->subtask)) &&
            !add_limits(subtask, program, at, error))
            return false;
    return check_names(program, settings->subtask, error) &&
           (!program->narrowings || check_names(program, settings->group, error));
}

void subtask_free(struct subtask *subtask)
{
    for (size_t slot = 0; slot < MAX_NAMES; slot++)
        buffer_free(&subtask->limits[slot]);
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
    /* Unless its length is given, nothing would show that a word is empty. */
    if (field->alphabet && bounds->low.small < !field->count)
        bounds->low.small = !field->count;
    const struct limits *limits = buffer_items(&subtask->limits[field->slot]);
    for (size_t i = 0; known && i < count_limits(subtask, field->slot); i++)
        known = narrow(&run->scope, &limits[i], bounds);
    return known;
}

bool subtask_holds(struct run *run, const struct subtask *subtask, unsigned slot, bool *holds)
{
    const struct value *value = &run->scope.values[slot];
    struct bounds bounds;
    *holds = true;
    if (count_limits(subtask, slot) == 0)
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
    const struct limits *limits = buffer_items(&subtask->limits[field->slot]);
    for (size_t i = 0; are_fixed && i < count_limits(subtask, field->slot); i++)
        are_fixed = are_constant(&limits[i]);
    return are_fixed;
}

struct spelled_long spell_long(struct long_number number)
{
    struct spelled_long spelled;
    if (!number.digits)
        snprintf(spelled.text, sizeof spelled.text, "%" PRId64, number.small);
    else if (number.ndigits <= 30)
        snprintf(spelled.text, sizeof spelled.text, "%.30s", number.digits);
    else if (!number.digits[1 + strspn(number.digits + 1, "0")])
        snprintf(spelled.text, sizeof spelled.text, "%ce%zu", *number.digits, number.ndigits - 1);
    else
        snprintf(spelled.text, sizeof spelled.text, "%.12s... (%zu digits)", number.digits,
                 number.ndigits);
    return spelled;
}
