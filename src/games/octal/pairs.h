/*
 * The test of a candidate quotient. A position's pair is its element and the set of its options'
 * elements. Pairs multiply, so they can all be listed, heap by heap.
 */
#ifndef GAMES_OCTAL_PAIRS_H
#define GAMES_OCTAL_PAIRS_H

#include "games/octal/quotient.h"

/* Those of all sums of the heaps so far. NULL for lack of memory. */
struct pairs *pairs_open(const struct monoid *monoid, struct effort *effort);
void pairs_close(struct pairs *pairs);

enum test { TEST_PASSED, TEST_FAILED, TEST_GAVE_UP };

/*
 * Adds the sums whose largest heap is this one, the next. If one is misjudged, it leaves the pairs
 * as they were. `failure` is NULL, or keeps the least misjudged position so far, largest heap
 * first. That may have a later heap, and then need not fail this test.
 */
enum test pairs_add_heap(struct pairs *pairs, const struct monoid *monoid, uint32_t heap,
                         struct buffer *failure, struct effort *effort);

#endif
