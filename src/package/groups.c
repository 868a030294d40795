/* A folder for each subtask, and one for the whole limits unless a subtask has those. */
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "package/parts.h"

enum { MAX_SUBTASKS = 100, PLAIN_NAME_MAX_NBYTES = 40 };

static bool same_expression(const struct expression *a, const struct expression *b)
{
    if (!a || !b)
        return a == b;
    return a->operation == b->operation && a->slot == b->slot && a->number == b->number &&
           a->items == b->items && same_expression(a->left, b->left) &&
           same_expression(a->right, b->right);
}

static bool same_limit(struct limit a, struct limit b)
{
    return same_expression(a.expression, b.expression) && !long_compare(a.literal, b.literal);
}

/* False only where the text shows that it is the fields' own range. */
static bool narrows(const struct problem *problem, const struct narrowing *narrowing)
{
    const struct limits limits = narrowing->limits;
    bool is_repeated = !limits.low.expression && !limits.low.literal.digits;
    for (size_t i = 0; i < problem->program->nstatements; i++) {
        const struct statement *read = problem->shortcuts.all[i];
        for (const struct field *field = read->kind == DO_READ ? read->fields : NULL; field;
             field = field->next) {
            if (field->slot != narrowing->slot &&
                field->slot != problem->program->variables[narrowing->slot].cell)
                continue;
            if (!same_limit(field->limits.low, limits.low) ||
                !same_limit(field->limits.high, limits.high))
                return true;
            is_repeated = true;
        }
    }
    return !is_repeated;
}

static bool has_whole_limits(const struct problem *problem, const char *subtask)
{
    for (const struct narrowing *at = problem->program->narrowings; at; at = at->next)
        if (!strcmp(at->subtask, subtask) && narrows(problem, at))
            return false;
    return true;
}

/* The format allows few characters, and only letters and digits at a name's ends. */
static bool is_plain(const char *name)
{
    const size_t nbytes = strlen(name);
    return nbytes > 0 && nbytes <= PLAIN_NAME_MAX_NBYTES &&
           strspn(name, LETTERS_AND_DIGITS "_-") == nbytes && !strchr("_-", *name) &&
           !strchr("_-", name[nbytes - 1]);
}

/* Some file systems ignore case. */
static bool is_taken(const struct package *package, const struct group *group)
{
    for (const struct group *other = package->groups; other < group; other++)
        if (!strcasecmp(other->name, group->name))
            return true;
    return false;
}

static void name_folder(const struct package *package, struct group *group)
{
    const char *name = *group->subtask ? group->subtask : "full";
    if (is_plain(name))
        snprintf(group->name, sizeof group->name, name[1] ? "%s" : "subtask-%s", name);
    for (size_t number = (size_t)(group - package->groups) + 1;
         !*group->name || is_taken(package, group); number++)
        snprintf(group->name, sizeof group->name, "subtask-%zu", number);
}

/* The program lists them from the last to the first. */
static bool put_first(struct package *package, const char *subtask)
{
    struct group *groups = package->groups;
    size_t index = 0;
    while (index < package->ngroups && strcmp(groups[index].subtask, subtask) != 0)
        index++;
    if (index == MAX_SUBTASKS || strlen(subtask) > NAMES_MAX_NBYTES)
        return fail(package->error, GRUNDY_BAD_INPUT,
                    "a package takes up to %d subtasks, with names of up to %d bytes", MAX_SUBTASKS,
                    NAMES_MAX_NBYTES);
    package->ngroups += index == package->ngroups;
    memmove(groups + 1, groups, index * sizeof *groups);
    groups[0].subtask = subtask;
    return true;
}

bool list_groups(struct package *package)
{
    const struct problem *problem = package->game.problem;
    package->groups = calloc(MAX_SUBTASKS + 1, sizeof *package->groups);
    if (!package->groups)
        return fail_memory(package->error);
    for (size_t i = 0; i <= MAX_SUBTASKS; i++)
        package->groups[i].subtask = "";
    for (const struct narrowing *at = problem->program->narrowings; at; at = at->next)
        if (!put_first(package, at->subtask))
            return false;
    bool is_covered = false;
    for (size_t i = 0; i < package->ngroups; i++)
        is_covered |= has_whole_limits(problem, package->groups[i].subtask);
    package->ngroups += !is_covered;
    for (size_t i = 0; problem->program->narrowings && i < package->ngroups; i++)
        name_folder(package, &package->groups[i]);
    return true;
}
