/* A field's limits as numbers, narrowed by the subtasks that are in force. */
#ifndef PROBLEM_BOUNDS_H
#define PROBLEM_BOUNDS_H

#include "problem/run.h"

struct bounds {
    struct long_number low, high;
    bool has_low, has_high;
};

static inline bool bounds_hold(const struct bounds *bounds, struct long_number number)
{
    return long_compare(number, bounds->low) >= 0 &&
           (!bounds->has_high || long_compare(number, bounds->high) <= 0);
}

struct subtask {
    const struct narrowing *narrowings; /* of the whole file */
    const struct settings *settings;    /* which names those that hold */
    bool is_limited[MAX_NAMES];
    const struct choice *overrides[MAX_NAMES]; /* see overrides.h */
};

bool subtask_find(struct subtask *subtask, const struct program *program,
                  const struct settings *settings, grundy_error *error);

/* For a variable that `let` or `for` has just set. Sets *holds, unless it fails. */
bool subtask_holds(struct run *run, const struct subtask *subtask, unsigned slot, bool *holds);

/* A side without a limit is the end of the 64-bit numbers. */
bool bounds_of(struct run *run, const struct subtask *subtask, const struct field *field,
               struct bounds *bounds);

/* Are they the same whenever the field is read? */
bool bounds_are_fixed(const struct subtask *subtask, const struct field *field);

static inline bool takes_any_length(const struct variable *variable)
{
    return variable->nuses == variable->nputs;
}

#endif
