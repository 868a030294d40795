/* One run of a problem's statements: to answer, to validate or to generate. */
#ifndef PROBLEM_RUN_H
#define PROBLEM_RUN_H

#include "language/scope.h"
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

static inline const struct statement_shortcuts *shortcuts_of(const struct run *run,
                                                             const struct statement *statement)
{
    return &run->problem->shortcuts.statements[statement->index];
}

static inline const struct variable *variable_of(const struct run *run, const struct field *field)
{
    return &run->problem->program->variables[field->slot];
}

/* The statements from `first`, up to but not including `end`, or else to the end of their block. */
static inline bool run_statements(struct run *run, const struct statement *first,
                                  const struct statement *end)
{
    return !first ||
           run_code(&run->scope, (struct code){first->onward.start,
                                               end ? end->onward.start : first->onward.end});
}

static inline bool run_block(struct run *run, const struct statement *block)
{
    return run_statements(run, block, NULL);
}

/* For a step: does what the statement would do without one. */
static inline bool run_own_code(struct run *run, const struct statement *statement)
{
    return run_code(&run->scope, body_of(statement->onward.start));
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

#endif
