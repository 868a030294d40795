/* Steps through text on masks, which have a bit for each byte of a block. */
#ifndef KERNELS_TEMPLATES_MASKS_H
#define KERNELS_TEMPLATES_MASKS_H

#include <stdbool.h>
#include <stdint.h>

/* Each call has a `carry` of its own, which takes a bit on to the next block. */
static inline uint64_t after(uint64_t mask, bool *carry)
{
    uint64_t shifted = mask << 1 | *carry;
    *carry = mask >> 63;
    return shifted;
}

/* A run that goes on from the block before is one that starts at the first byte. */
static inline uint64_t add_masks(uint64_t starts, uint64_t runs, bool *carry)
{
    uint64_t sum = 0;
    *carry = __builtin_add_overflow(starts | *carry, runs, &sum);
    return sum;
}

/* The bytes from each start to the end of its run. An addition carries a start through them. */
static inline uint64_t rest_of_runs(uint64_t starts, uint64_t runs, bool *carry)
{
    return ((add_masks(starts, runs, carry) ^ runs) | starts) & runs;
}

/* The first byte, from each start on, that is in no run. */
static inline uint64_t past_runs(uint64_t starts, uint64_t runs, bool *carry)
{
    return add_masks(starts, runs, carry) & ~runs;
}

#endif
