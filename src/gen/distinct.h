#ifndef GEN_DISTINCT_H
#define GEN_DISTINCT_H

#include "gen/random.h"

/* Different numbers of a range that has enough, in uniformly random order. False for lack of
 * memory. */
bool random_distinct(struct random *random, struct range range, size_t count, uint64_t *numbers);

#endif
