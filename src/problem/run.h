/* One run of a problem's statements: to answer, to validate or to generate. */
#ifndef PROBLEM_RUN_H
#define PROBLEM_RUN_H

#include "language/compute.h"
#include "problem/problem.h"

/* It must stay where it is once it is open. */
struct run {
    const struct problem *problem;
    struct scope scope;
    struct meter meter; /* of the work since a number was last read */
    uint64_t nreads;
};

bool run_open(struct run *run, const struct problem *problem, const struct walker *walker,
              const struct settings *settings, grundy_error *error);
void run_close(struct run *run);

static inline void run_note_reading(struct run *run)
{
    meter_restart(&run->meter);
    run->nreads++;
}

/* The same where no stream of numbers hears of cancellation. */
static inline void run_note_line(struct run *run)
{
    meter_renew(&run->meter);
    run->nreads++;
}

/* For a part of a long line, which takes so many steps. */
static inline bool run_note_part(struct run *run, uint64_t steps)
{
    run_note_line(run);
    return meter_spend(&run->meter, steps, run->scope.error);
}

static inline const struct statement_shortcuts *shortcuts_of(const struct run *run,
                                                             const struct statement *statement)
{
    return &run->problem->shortcuts.statements[statement->index];
}

static inline const struct variable *variable_of(const struct run *run, const struct field *field)
{
    return &run->problem->program->variables[field->slot];
}

/* For a step: does what the statement would do without one. */
static inline bool run_own_code(struct run *run, const struct statement *statement)
{
    return run_code(&run->scope, statement->code);
}

/*
 * The statements from `first`, up to but not including `end`, or else to the end of their block.
 * Most blocks are a few steps, for which it does not pay to enter the interpreter.
 */
static inline bool run_statements(struct run *run, const struct statement *first,
                                  const struct statement *end)
{
    step_fn *const *steps = run->scope.walker->steps;
    for (const struct statement *at = first; at != end; at = at->next) {
        if (!meter_spend(&run->meter, INSTRUCTION_STEPS, run->scope.error))
            return meter_is_spent(&run->meter) && blame(&run->scope, at->place);
        if (steps[at->kind] ? !steps[at->kind](run, at)
                            : at->code.start < at->code.end && !run_own_code(run, at))
            return false;
    }
    return true;
}

static inline bool run_block(struct run *run, const struct statement *block)
{
    return run_statements(run, block, NULL);
}

/* For a step that does the rounds of `repeat N` itself. */
bool count_rounds(struct run *run, const struct statement *loop, uint64_t *count);

static inline bool count_items(struct run *run, const struct field *field, uint64_t *count)
{
    int64_t number = 1;
    if (field->count && !evaluate_number(&run->scope, field->count, &number))
        return false;
    *count = (uint64_t)number;
    return number >= 0 || fail_count(&run->scope, field->count, number);
}

bool fail_idle_round(const struct run *run, const struct statement *loop);

/* Copies the variables that these lines may set. The others are borrowed, or left as they are. */
bool copy_values(struct value *to, const struct value *from, const struct program *program,
                 uint64_t first_line, uint64_t last_line, bool borrows);

/* Adds a number of any length to a value's store. False for lack of memory. */
static inline bool store_number(struct value *value, struct long_number number)
{
    value->number = number.digits ? next_long_mark(value) : number.small;
    return buffer_push(&value->store, (uint64_t)value->number) &&
           (!number.digits || buffer_append(&value->digits, number.digits, number.ndigits + 1));
}

#endif
