/* What is known while one file is checked, or one stretch of it. */
#ifndef PROBLEM_VALIDATE_VALIDATOR_H
#define PROBLEM_VALIDATE_VALIDATOR_H

#include "problem/state.h"
#include "problem/validate/field_check.h"
#include "problem/validate/row_check.h"

struct validator {
    struct run run;
    const struct subtask *subtask;
    struct strict_text text;
    struct game_state state;
    bool keeps_puts;
    struct field_check *fields;
    struct array_check array;
    struct row_check rows;
    unsigned *reached_by_loops; /* by statement */
    uint64_t read_line;         /* where the last read began */
    bool is_invalid;            /* so the error is the file's, and not the problem's */
    unsigned threads;           /* 0 in a stretch */
    uint64_t shortcut_nbytes;
};

/* It must be closed even if this fails. */
bool validator_open(struct validator *validator, const struct problem *problem,
                    const struct walker *walker, const struct settings *settings,
                    grundy_error *error);
void validator_close(struct validator *validator);

/* As if nothing had been read. */
void validator_clear_checks(struct validator *validator);

static inline bool reject(struct validator *validator)
{
    validator->is_invalid = validator->run.scope.error->status == GRUNDY_BAD_INPUT;
    return false;
}

#endif
