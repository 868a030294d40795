#include "problem/run.h"

#include <inttypes.h>
#include <stdlib.h>

/* Without reading a number. Either is a few seconds' work. */
enum { MAX_IDLE_ROUNDS = 100000000, STEPS_PER_ROUND = 5, MAX_IDLE_STEPS = 1000000000 };

bool run_open(struct run *run, const struct problem *problem, const struct walker *walker,
              const struct settings *settings, grundy_error *error)
{
    const struct program *program = problem->program;
    *run = (struct run){
        problem,
        walker,
        MAX_IDLE_STEPS >> settings->work_shift,
        {program->name, calloc(program->nvariables, sizeof(struct value)), .error = error}};
    return run->scope.values || fail_memory(error);
}

void run_close(struct run *run)
{
    if (run->problem)
        values_free(run->scope.values, run->problem->program->nvariables);
}

static bool fail_idle(const struct run *run, const struct statement *statement)
{
    fail_in(&run->scope, statement->place,
            "too much work between two reads; the limits are 10^8 rounds and 10^9 steps");
    run->scope.error->status = GRUNDY_OUT_OF_REACH;
    return false;
}

bool fail_idle_round(const struct run *run, const struct statement *loop)
{
    return fail_in(
        &run->scope, loop->place,
        "a round of this loop read nothing, so it would never end; read a number in each");
}

bool run_statements(struct run *run, const struct statement *first, const struct statement *end)
{
    for (const struct statement *statement = first; statement != end; statement = statement->next) {
        step_fn *step = run->walker->steps[statement->kind];
        if (++run->scope.nsteps > run->max_steps)
            return fail_idle(run, statement);
        if (step && !step(run, statement))
            return false;
    }
    return true;
}

bool run_let(struct run *run, const struct statement *statement)
{
    struct value *value = &run->scope.values[statement->slot];
    struct buffer scratch = {0};
    struct array array;
    int64_t number = 0;
    if (!is_array(statement->expression)) {
        bool evaluated = evaluate_number(&run->scope, statement->expression, &number);
        value_set(value, number);
        return evaluated;
    }
    bool set = evaluate_array(&run->scope, statement->expression, &scratch, &array) &&
               (value_set_array(value, array) || fail_memory(run->scope.error));
    value->digits.nbytes = 0;
    run->scope.nsteps += value->array.count / 8;
    buffer_free(&scratch);
    return set;
}

bool run_if(struct run *run, const struct statement *statement)
{
    int64_t holds = 0;
    return evaluate_number(&run->scope, statement->expression, &holds) &&
           run_block(run, holds ? statement->body : statement->otherwise);
}

static bool run_round(struct run *run, const struct statement *loop, uint64_t nleft, uint64_t count)
{
    if ((run->scope.nsteps += STEPS_PER_ROUND) > run->max_steps)
        return fail_idle(run, loop);
    return run->walker->round ? run->walker->round(run, loop, nleft, count)
                              : run_block(run, loop->body);
}

static bool check_rounds(const struct run *run, const struct statement *loop, uint64_t count)
{
    return count <= MAX_IDLE_ROUNDS || statement_has(loop, 1U << DO_READ) || fail_idle(run, loop);
}

/* The array is copied, since the body may set its variable. */
bool run_for(struct run *run, const struct statement *loop)
{
    struct scope *scope = &run->scope;
    const struct sweep *sweep = &loop->sweep;
    struct value items = {0};
    int64_t first = 0;
    int64_t last = -1;
    bool ran = sweep->last
                   ? evaluate_number(scope, sweep->first, &first) &&
                         evaluate_number(scope, sweep->last, &last)
                   : evaluate_array(scope, sweep->first, &items.store, &items.array) &&
                         (value_set_array(&items, items.array) || fail_memory(scope->error));
    uint64_t count =
        first <= last ? saturating_add((uint64_t)last - (uint64_t)first, 1) : items.array.count;
    ran = ran && check_rounds(run, loop, count);
    for (uint64_t i = 0; ran && i < count; i++) {
        value_set(&scope->values[sweep->slot],
                  items.array.items ? items.array.items[i] : (int64_t)((uint64_t)first + i));
        ran = run_round(run, loop, count - 1 - i, count);
    }
    buffer_free(&items.store);
    return ran;
}

bool fail_count(const struct run *run, const struct expression *expression, int64_t count)
{
    return fail_in(&run->scope, expression->place,
                   "this count is %" PRId64 "; it must be 0 or more", count);
}

/* `repeat n - 1` does nothing for n = 0, but a count that was read must make sense. */
bool count_rounds(struct run *run, const struct statement *loop, uint64_t *count)
{
    int64_t number = 0;
    if (!evaluate_number(&run->scope, loop->expression, &number))
        return false;
    *count = number < 0 ? 0 : (uint64_t)number;
    return number < 0 && loop->expression->operation == OP_VARIABLE
               ? fail_count(run, loop->expression, number)
               : check_rounds(run, loop, *count);
}

bool run_repeat(struct run *run, const struct statement *loop)
{
    uint64_t count = 0;
    bool ran = count_rounds(run, loop, &count);
    for (uint64_t nleft = count; ran && nleft > 0;)
        ran = run_round(run, loop, --nleft, count);
    return ran;
}

bool copy_values(struct value *to, const struct value *from, const struct program *program,
                 uint64_t first_line, uint64_t last_line, bool borrows)
{
    bool copied = true;
    for (unsigned slot = NANSWER_SLOTS; copied && slot < program->nvariables; slot++)
        if (is_set_within(&program->variables[slot], first_line, last_line))
            copied = value_copy(&to[slot], &from[slot]);
        else if (borrows)
            copied = value_borrow(&to[slot], &from[slot]);
    return copied;
}
