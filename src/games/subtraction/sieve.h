/* The losing heaps of a subtraction game, found without any values. */
#ifndef GAMES_SUBTRACTION_SIEVE_H
#define GAMES_SUBTRACTION_SIEVE_H

#include "base/settings.h"
#include "games/subtraction/amounts.h"

enum { SEGMENT_COUNT = 1 << 15 }; /* heaps that are sieved together, in the nearest cache */

/* Rising numbers. `ranks` tells how many lie below each multiple of a grain. */
struct ranked_list {
    uint32_t *numbers, *ranks;
};

/* All zeros is an empty sieve. */
struct loss_sieve {
    uint64_t count; /* of heaps that are decided */
    uint8_t *losing_bits;
    struct ranked_list losing, amounts;
    size_t nlosses, namounts;
    bool is_too_dense; /* so many heaps lose that values are cheaper, and it grows no further */
};

/* Decides `count` heaps, a multiple of SEGMENT_COUNT, unless it turns out to be too dense. */
bool loss_sieve_grow(struct loss_sieve *sieve, const struct amounts *amounts, uint64_t count,
                     const grundy_watcher *observer, unsigned threads, grundy_error *error);
void loss_sieve_free(struct loss_sieve *sieve);

/* About what it has taken so far: each losing heap makes a mark for most amounts. */
static inline uint64_t loss_sieve_steps(const struct loss_sieve *sieve)
{
    return sieve->count + sieve->nlosses * (sieve->namounts + 32);
}

static inline bool loss_sieve_has(const struct loss_sieve *sieve, uint64_t heap)
{
    return sieve->losing_bits[heap / 8] >> heap % 8 & 1;
}

/*
 * The heap's value if that is 0 or 1, and else 2, which decides a lone heap in misère play too.
 * The value is 1 exactly when the least amount leaves a losing heap (Ferguson).
 */
static inline uint64_t loss_sieve_value(const struct loss_sieve *sieve, uint64_t heap)
{
    uint64_t least = sieve->amounts.numbers[0];
    bool is_one = heap >= least && loss_sieve_has(sieve, heap - least);
    return 2 - 2 * (uint64_t)loss_sieve_has(sieve, heap) - is_one;
}

/* The first amount from `least` on that leaves a heap with value 0 or 1, as asked; or 0. */
uint64_t loss_sieve_find_amount(const struct loss_sieve *sieve, uint64_t heap, uint64_t target,
                                uint64_t least);

#endif
