/*
 * Numbers of any length. One below 2^64 is kept exactly. A larger one is replaced by a stand-in:
 * a number just above 2^63 with the same remainder by the game's period. That is far past every
 * preperiod and every move, so a game treats the stand-in like any other number.
 */
#ifndef KERNELS_FOLD_H
#define KERNELS_FOLD_H

#include <stdbool.h>
#include <string.h>

#include "base/arithmetic.h"

#define LEAST_STAND_IN (UINT64_C(1) << 63)

/*
 * Digits are taken in groups of 8, and reduced once per block. With a modulus below 2^31, a
 * block's sum is under 2^62 + 64 * 10^8 * 2^31, which is under 2^64.
 */
enum { FOLD_BLOCK_GROUPS = 64 };

/* With a small modulus, digits are taken in rows of 64, and so many rows have sums below 2^29. */
enum { MAX_SMALL_MODULUS = 1 << 15, FOLD_ROW_NDIGITS = 64, FOLD_MAX_ROWS = 64 };

/* Stand-ins for every remainder must fit below 2^64. */
#define MAX_MODULUS (UINT64_C(1) << 62)

struct fold {
    struct divisor modulus; /* value 0: there is no fold, and large numbers cannot be read */
    uint64_t zero;          /* the stand-in for remainder 0 */
    uint64_t weights[FOLD_BLOCK_GROUPS + 1]; /* 10^(8 * (FOLD_BLOCK_GROUPS - i)), reduced */
    /* For a small modulus: 10^(64 * (FOLD_MAX_ROWS - i)) in the high half, and 100 times that in
     * the low half, both reduced. */
    uint32_t row_weights[FOLD_MAX_ROWS + 1];
};

/* A modulus from 2^31 on has no use for the weights, and needs a slower fold. */
static inline bool fold_is_wide(const struct fold *fold)
{
    return fold->modulus.value >> 31;
}

static inline bool fold_is_small(const struct fold *fold)
{
    return fold->modulus.value <= MAX_SMALL_MODULUS;
}

/* Cheap when the modulus is the one that the fold has already. All zeros is "no fold". */
void fold_set(struct fold *fold, uint64_t modulus);

/* The remainder of the number written as `front`, then `back` padded to `back_ndigits`. */
uint64_t fold_join(const struct fold *fold, uint64_t front, uint64_t back, uint64_t back_ndigits);

/* The remainder of the number written as `residue` followed by these digits. */
typedef uint64_t fold_digits_fn(const struct fold *fold, uint64_t residue, const char *digits,
                                size_t ndigits);
fold_digits_fn fold_digits_scalar;

/* A whole number's exact value or stand-in. False if it needs a fold and there is none. */
bool fold_number(const struct fold *fold, fold_digits_fn *fold_digits, const char *digits,
                 size_t ndigits, uint64_t *number);

static inline uint64_t load_word(const char *bytes)
{
    uint64_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return word;
}

/* Eight digits, or fewer after zero bytes: each step joins neighbouring lanes. */
static inline uint64_t group_value(uint64_t word)
{
    word = (word & 0x0f0f0f0f0f0f0f0f) * (10 << 8 | 1) >> 8;
    word = (word & 0x00ff00ff00ff00ff) * (100 << 16 | 1) >> 16;
    return (word & 0x0000ffff0000ffff) * (UINT64_C(10000) << 32 | 1) >> 32;
}

static inline bool word_is_digits(uint64_t word)
{
    const uint64_t high_nibbles = 0xf0f0f0f0f0f0f0f0;
    return ((word & high_nibbles) | ((word + 0x0606060606060606) & high_nibbles) >> 4) ==
           0x3333333333333333;
}

#endif
