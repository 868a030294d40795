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

/* By variable. All zeros is none. */
struct subtask {
    struct buffer limits[MAX_NAMES];           /* a `struct limits` for each that is in force */
    const struct choice *overrides[MAX_NAMES]; /* see generate/overrides.h */
};

/* It must be all zeros before, and be freed even if this fails. */
bool subtask_find(struct subtask *subtask, const struct program *program,
                  const struct settings *settings, grundy_error *error);
void subtask_free(struct subtask *subtask);

static inline size_t count_limits(const struct subtask *subtask, unsigned slot)
{
    return subtask->limits[slot].nbytes / sizeof(struct limits);
}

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

/* For a message. It may be cut short. */
struct spelled_long {
    char text[64];
};
struct spelled_long spell_long(struct long_number number);

#endif
