/* The values among one position's options, from which its own follows. */
#ifndef GAMES_SEARCH_MARKS_H
#define GAMES_SEARCH_MARKS_H

#include "base/meter.h"
#include "games/search/store.h"
#include "language/options.h"

struct marks {
    uint32_t *stamps, stamp; /* by value: the listing that last met it */
    uint64_t count;          /* a power of two above every value */
};

/* Doubles the count. All zeros is a count of 0. False for lack of memory. */
bool marks_grow(struct marks *marks);
void marks_clear(struct marks *marks);

/* It takes a cell as it is. */
static inline void marks_add(struct marks *marks, uint32_t value)
{
    marks->stamps[value & (marks->count - 1)] = marks->stamp;
}

static inline bool marks_have(const struct marks *marks, uint32_t value)
{
    return value < marks->count && marks->stamps[value] == marks->stamp;
}

/* The least value that is not among them. */
uint32_t marks_mex(const struct marks *marks);

/* Adds a block's options from the live lane `at` on. Stops at or just before one that the box
 * cannot tell. */
uint64_t marks_add_boxed(struct marks *marks, const struct store *store,
                         const struct options *options, uint64_t at, struct meter *meter);

#endif
