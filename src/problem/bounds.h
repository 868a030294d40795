/* A field's limits as numbers, narrowed by the subtask that is in force. */
#ifndef PROBLEM_BOUNDS_H
#define PROBLEM_BOUNDS_H

#include "problem/run.h"

struct bounds {
    struct long_number low, high;
    bool has_low, has_high;
};

struct subtask {
    const struct limits *limits[MAX_NAMES]; /* by variable, or NULL */
};

/* The empty name is the whole problem. */
bool subtask_find(struct subtask *subtask, const struct program *program, const char *name,
                  grundy_error *error);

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
