/* Walks a problem's statements. Evaluating, validating and generating differ only in their steps.
 */
#ifndef PROBLEM_RUN_H
#define PROBLEM_RUN_H

#include "problem/problem.h"

struct run;
typedef bool step_fn(struct run *run, const struct statement *statement);

struct walker {
    step_fn *steps[NSTATEMENT_KINDS]; /* NULL to pass over a kind */
    /* Does a loop's body once, with `nleft` rounds to come. NULL if run_block will do. */
    bool (*round)(struct run *run, const struct statement *loop, uint64_t nleft, uint64_t count);
};

struct run {
    const struct problem *problem;
    const struct walker *walker;
    uint64_t max_steps;
    struct scope scope; /* each number that is read sets its steps back to 0 */
};

bool run_open(struct run *run, const struct problem *problem, const struct walker *walker,
              const struct settings *settings, grundy_error *error);
void run_close(struct run *run);

static inline const struct statement_hints *hints_of(const struct run *run,
                                                     const struct statement *statement)
{
    return &run->problem->hints.statements[statement->index];
}

static inline const struct variable *variable_of(const struct run *run, const struct field *field)
{
    return &run->problem->program->variables[field->slot];
}

/* The statements from `first`, up to but not including `end`. */
bool run_statements(struct run *run, const struct statement *first, const struct statement *end);

static inline bool run_block(struct run *run, const struct statement *block)
{
    return run_statements(run, block, NULL);
}

step_fn run_let, run_if, run_for, run_repeat;

bool fail_count(const struct run *run, const struct expression *expression, int64_t count);
bool count_rounds(struct run *run, const struct statement *loop, uint64_t *count);

static inline bool count_items(struct run *run, const struct field *field, uint64_t *count)
{
    int64_t number = 1;
    if (field->count && !evaluate_number(&run->scope, field->count, &number))
        return false;
    *count = (uint64_t)number;
    return number >= 0 || fail_count(run, field->count, number);
}

bool fail_idle_round(const struct run *run, const struct statement *loop);

/* Copies the variables that these lines may set. The others are borrowed, or left as they are. */
bool copy_values(struct value *to, const struct value *from, const struct program *program,
                 uint64_t first_line, uint64_t last_line, bool borrows);

#endif
