/* Cheap operations on all lanes of a block, dead or live, in loops without a branch. */
#ifndef LANGUAGE_LANES_H
#define LANGUAGE_LANES_H

#include <stddef.h>

#include "base/meter.h"
#include "language/instructions.h"
#include "language/value.h"

/* Without `b`, all lanes have `same`. False if a lane is at fault, or the operation is not cheap.
 */
bool operate_on_all(enum operation operation, const int64_t *a, const int64_t *b, int64_t same,
                    size_t count, int64_t *restrict out);

/* How many of the array's numbers are this one. */
int64_t tally(struct array array, int64_t number, struct meter *meter);

/* The same for many, by one pass over the array. */
void tally_lanes(struct array array, const int64_t *numbers, size_t count, int64_t *restrict out,
                 struct meter *meter);

#endif
