/* Makes a monoid tell more positions apart. */
#ifndef GAMES_OCTAL_REFINE_H
#define GAMES_OCTAL_REFINE_H

#include "games/octal/quotient.h"

enum { MAX_COUNTERS_ATTACHED = 8 };

/* Counts a position's heaps of one size: 0, 1, ..., top - 1, top, top - 1, top, ... */
struct counter {
    uint32_t heap, top;
};

/*
 * Attaches the counters, judges each element by its least position, and merges those that no
 * product tells apart. False if that is beyond the effort. The result must be freed either way.
 */
bool monoid_refine(const struct monoid *monoid, const struct counter *counters, size_t ncounters,
                   struct monoid *result, struct effort *effort);

#endif
