#include "problem/plan/roles.h"

struct finder {
    struct roles *roles;
    const struct subtask *subtask;
    struct run run;
    enum role counts[MAX_NAMES]; /* what a variable counts, whether it is read or computed */
};

static void note_counters(struct finder *finder, const struct expression *count, enum role role)
{
    if (!count || role == ROLE_NONE)
        return;
    if (count->operation == OP_VARIABLE && finder->counts[count->slot] != ROLE_COUNT)
        finder->counts[count->slot] = role;
    note_counters(finder, count->left, role);
    note_counters(finder, count->right, role);
}

static bool is_loop(const struct statement *statement)
{
    return statement->kind == DO_REPEAT || statement->kind == DO_FOR || statement->kind == DO_UNTIL;
}

static bool reads_cases(const struct statement *loop)
{
    return statement_has(loop, 1U << DO_READ) && statement_has(loop, 1U << DO_ANSWER);
}

static void find_counters(struct finder *finder, const struct statement *at)
{
    if (at->kind == DO_LET)
        note_counters(finder, at->expression, finder->counts[at->slot]);
    for (const struct field *field = at->kind == DO_READ ? at->fields : NULL; field;
         field = field->next)
        note_counters(finder, field->count, ROLE_COUNT);
    if (!is_loop(at) || !statement_has(at, 1U << DO_READ))
        return;
    finder->roles->features |= reads_cases(at) ? HAS_CASES : 0;
    if (at->kind != DO_UNTIL)
        note_counters(finder, at->kind == DO_FOR ? at->sweep.last : at->expression,
                      reads_cases(at) ? ROLE_CASES : ROLE_COUNT);
}

static uint64_t span_of(struct finder *finder, const struct field *field)
{
    struct bounds bounds;
    int64_t total = INT64_MAX;
    if (!bounds_are_fixed(finder->subtask, field) ||
        !bounds_of(&finder->run, finder->subtask, field, &bounds) ||
        (field->total && !evaluate_number(&finder->run.scope, field->total, &total)))
        return 0;
    const int64_t most = total < bounds.high.small ? total : bounds.high.small;
    return most > bounds.low.small ? (uint64_t)most - (uint64_t)bounds.low.small : 0;
}

static void assign(struct finder *finder, const struct field *field, bool is_repeated)
{
    struct roles *roles = finder->roles;
    const bool is_end = finder->run.problem->shortcuts.fields[field->index].edge;
    const enum role role = finder->counts[field->slot]            ? finder->counts[field->slot]
                           : is_end                               ? ROLE_END
                           : is_repeated || is_array_field(field) ? ROLE_ITEM
                                                                  : ROLE_PARAMETER;
    roles->of[field->slot] = role;
    roles->must_differ[field->slot] |= field->is_distinct || field->order == ORDER_INCREASING;
    roles->features |= is_end ? HAS_GRAPH : 0;
    if (role <= ROLE_COUNT || (field->alphabet && !field->count)) {
        roles->spans[field->slot] = span_of(finder, field);
        roles->features |= role == ROLE_CASES ? 0 : HAS_COUNTS;
    }
}

static void assign_all(struct finder *finder, const struct statement *block, bool is_repeated)
{
    for (const struct statement *at = block; at; at = at->next) {
        for (const struct field *field = at->kind == DO_READ ? at->fields : NULL; field;
             field = field->next)
            assign(finder, field, is_repeated);
        assign_all(finder, at->body, is_loop(at) ? !reads_cases(at) : is_repeated);
        assign_all(finder, at->otherwise, is_repeated);
    }
}

/* The ends that stand in rows. */
static void find_ends(struct finder *finder, const struct statement *at)
{
    struct roles *roles = finder->roles;
    const struct variable *variables = finder->run.problem->program->variables;
    if (at->kind == DO_COLUMNS && at->rows.kind == ROWS_TREE) {
        const struct field *first = at->rows.read->fields;
        roles->of[first->slot] = roles->of[first->next->slot] = ROLE_END;
    }
    if (at->kind != DO_EDGE)
        return;
    const struct expression *from = at->expression;
    const struct expression *to = from->next;
    if (from->operation != OP_ARRAY || !variables[from->slot].cell || to->operation != OP_ARRAY ||
        !variables[to->slot].cell || roles->of[variables[from->slot].cell] == ROLE_END)
        return;
    roles->of[variables[from->slot].cell] = roles->of[variables[to->slot].cell] = ROLE_END;
    roles->features |= HAS_GRAPH;
}

bool roles_find(struct roles *roles, const struct problem *problem, const struct subtask *subtask,
                const struct settings *settings, grundy_error *error)
{
    const struct program *program = problem->program;
    struct finder finder = {roles, .subtask = subtask};
    grundy_error unheard; /* a bound that cannot be computed yet gives no span */
    *roles = (struct roles){0};
    const bool is_open = run_open(&finder.run, problem, NULL, settings, error);
    if (is_open) {
        finder.run.scope.error = &unheard;
        /* Backwards, so that a `let` comes after what it counts. */
        for (size_t i = program->nstatements; i-- > 0;)
            find_counters(&finder, problem->shortcuts.all[i]);
        assign_all(&finder, program->statements, false);
        for (size_t i = 0; i < program->nstatements; i++)
            find_ends(&finder, problem->shortcuts.all[i]);
        for (size_t slot = 0; slot < program->nvariables; slot++)
            roles->features |= 1U << roles->of[slot];
    }
    run_close(&finder.run);
    return is_open;
}
