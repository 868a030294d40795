/*
 * Seeded randomness, by Wang Yi's wyrand and Daniel Lemire's unbiased ranges.
 * The bytes that `gen` makes from a seed are promised never to change, so nothing here may.
 */
#ifndef GEN_RANDOM_H
#define GEN_RANDOM_H

#include "base/arithmetic.h"
#include "base/strings/decimal.h"

struct random {
    uint64_t state;
};

#define RANDOM_STEP UINT64_C(0xa0761d6478bd642f)

static inline uint64_t random_next(struct random *random)
{
    random->state += RANDOM_STEP;
    uint128 product = (uint128)random->state * (random->state ^ 0xe7037ed1a0b428db);
    return (uint64_t)(product >> 64) ^ (uint64_t)product;
}

/* An independent stream for each index, so that any thread can start anywhere. */
static inline struct random random_branch(struct random parent, uint64_t index)
{
    parent.state += index * RANDOM_STEP;
    return (struct random){random_next(&parent)};
}

static inline uint64_t random_in(struct random *random, struct range range)
{
    uint64_t size = range.high - range.low + 1;
    if (size == 0)
        return random_next(random);
    uint128 scaled = 0;
    do
        scaled = (uint128)random_next(random) * size;
    while (__builtin_expect((uint64_t)scaled < size, 0) && (uint64_t)scaled < -size % size);
    return range.low + (uint64_t)(scaled >> 64);
}

/*
 * Different numbers of a range that has enough, in uniformly random order. False for lack of
 * memory.
 */
bool random_distinct(struct random *random, struct range range, size_t count, uint64_t *numbers);

#endif
