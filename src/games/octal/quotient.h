/*
 * A misère quotient (Plambeck and Siegel): each heap has an element of a commutative monoid, a sum
 * has their product, and some elements lose. docs/misere.md has the test that proves one right.
 *
 * Positions are ordered by how many they have of the largest heap, then of the next, and so on. An
 * option always comes before its position, and adding the same heaps to two keeps their order.
 */
#ifndef GAMES_OCTAL_QUOTIENT_H
#define GAMES_OCTAL_QUOTIENT_H

#include "base/buffer.h"
#include "base/meter.h"
#include "games/octal/rules.h"

/* An element's least position is that of `parent`, and one more heap. */
struct lineage {
    uint32_t parent, heap;
};

/* Elements are numbered by their least positions, so 0 is the empty one. */
struct monoid {
    uint32_t order;
    unsigned shift; /* rows of products are 2^shift apart */
    uint16_t *products;
    uint8_t *loses;
    struct lineage *lineages;
    struct buffer elements; /* a uint16_t by heap */
};

static inline uint32_t monoid_times(const struct monoid *monoid, uint32_t a, uint32_t b)
{
    return monoid->products[(size_t)b << monoid->shift | a];
}

static inline uint16_t *monoid_elements(const struct monoid *monoid)
{
    return buffer_items(&monoid->elements);
}

static inline uint32_t monoid_nheaps(const struct monoid *monoid)
{
    return (uint32_t)(monoid->elements.nbytes / sizeof(uint16_t));
}

void monoid_free(struct monoid *monoid);

/* What the parts of a search share. One that fails says why in `error`. */
struct effort {
    const struct octal_rules *rules;
    const struct settings *settings;
    struct meter *meter;
    grundy_error *error;
    uint32_t max_order;
};

enum { STEPS_PER_PRODUCT = 10 };

/* For the time that so many products of elements take. */
static inline bool effort_spend(struct effort *effort, uint64_t nproducts)
{
    return meter_spend(effort->meter, STEPS_PER_PRODUCT * nproducts, effort->error);
}

static inline bool effort_got(struct effort *effort, bool memory)
{
    if (!memory)
        fail_memory(effort->error);
    return memory;
}

static inline bool effort_fits(struct effort *effort, bool fits)
{
    return fits || fail(effort->error, GRUNDY_OUT_OF_REACH, "the quotient is too large");
}

/* Shows what each move leaves of a heap: two heaps, either of which may be 0. */
static inline void each_remainder(const struct octal_rules *rules, uint32_t heap,
                                  void (*visit)(void *context, uint32_t a, uint32_t b),
                                  void *context)
{
    for (uint32_t amount = 0; amount <= rules->last && amount <= heap; amount++) {
        uint32_t rest = heap - amount;
        if (octal_leaves_whole(rules, amount, rest) && heap > 0)
            visit(context, rest, 0);
        for (uint32_t part = 1; octal_splits(rules, amount) && part < octal_parts_end(rules, rest);
             part++)
            visit(context, part, rest - part);
    }
}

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

/*
 * The test of a candidate quotient. A position's pair is its element and the set of its options'
 * elements. Pairs multiply, so they can all be listed, heap by heap.
 */
struct pairs;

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

/* All zeros is ready, and has no heap yet. */
struct quotient {
    struct monoid monoid;
    struct pairs *pairs; /* that prove it */
};

/* False if that is beyond the effort. The quotient is then as it was. */
bool quotient_add_heap(struct quotient *quotient, struct effort *effort);
void quotient_free(struct quotient *quotient);

#endif
