/* Long runs of digits. */
#ifndef KERNELS_TEMPLATES_DIGITS_H
#define KERNELS_TEMPLATES_DIGITS_H

#include "kernels/scalar.h"

enum pass { SPANNING, FOLDING };

/*
 * Long numbers are read twice, each time faster than memory could deliver them. So each pass asks
 * for every other page, at half its own pace, and memory is never idle. They ask for more than a
 * strip ahead, since a strip is first read from its end, to find where its last number starts.
 */
static inline void prefetch_share(const char *at, enum pass pass)
{
    const size_t page_nbytes = 4096;
    uintptr_t ahead = (uintptr_t)at + STRIP_NBYTES + 2 * page_nbytes;
    uintptr_t address = ahead - ahead % (2 * page_nbytes) / 2 + pass * page_nbytes;
    __builtin_prefetch((const void *)address); // NOLINT(*-no-int-to-ptr)
}

static inline bool block_is_digits(const char *at)
{
    lanes8 most = load8(at) ^ '0';
#pragma GCC unroll 4
    for (size_t i = VECTOR_NBYTES; i < BLOCK_NBYTES; i += VECTOR_NBYTES)
        most = max8(most, load8(at + i) ^ '0');
    return !any_above(most, 9);
}

/* The bytes of the whole blocks of digits at the start. */
static inline size_t span_digit_blocks(const char *bytes, size_t nbytes)
{
    size_t n = 0;
    for (; n + BLOCK_NBYTES <= nbytes && block_is_digits(bytes + n); n += BLOCK_NBYTES)
        prefetch_share(bytes + n, SPANNING);
    return n;
}

static size_t span_digits(const char *bytes, size_t nbytes)
{
    size_t n = span_digit_blocks(bytes, nbytes);
    return n + span_digits_scalar(bytes + n, nbytes - n);
}

static inline size_t span_digits_back(const char *end, size_t nbytes)
{
    size_t n = 0;
    while (n + 64 <= nbytes && block_is_digits(end - n - 64))
        n += 64;
    return n + span_digits_back_scalar(end - n, nbytes - n);
}

/*
 * Adds up rows by columns of four digits, each row times its power of ten by the small modulus. A
 * row's weights come with the step that joins two pairs of digits, so nothing passes 32 bits until
 * the columns get their own weights at the end.
 */
static inline uint64_t fold_rows(const struct fold *fold, uint64_t residue, const char *digits,
                                 size_t nrows)
{
    const uint32_t *row_weights = &fold->row_weights[FOLD_MAX_ROWS - nrows];
    residue *= *row_weights++ >> 16;
    lanes32 columns[FOLD_ROW_NDIGITS / VECTOR_NBYTES] = {0};
#pragma GCC unroll 2
    for (size_t row = 0; row < nrows; row++, digits += FOLD_ROW_NDIGITS) {
        prefetch_share(digits, FOLDING);
        lanes16 weights = (lanes16)((lanes32){0} + row_weights[row]);
#pragma GCC unroll 4
        for (size_t i = 0; i < COUNT_OF(columns); i++)
            columns[i] +=
                add_products(join_pairs(load8(digits + i * VECTOR_NBYTES) ^ '0'), weights);
    }
    const uint64_t *group_weights = &fold->weights[FOLD_BLOCK_GROUPS + 1 - FOLD_ROW_NDIGITS / 8];
    lanes64 sums = {0};
#pragma GCC unroll 4
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        lanes64 groups = (lanes64)columns[i];
        lanes64 weights = load64(group_weights + i * VECTOR_NWORDS);
        sums += multiply32(groups & UINT32_MAX, multiply32(weights, every_word(10000))) +
                multiply32(groups >> 32, weights);
    }
    return remainder_by(fold->modulus, residue + add_words(sums));
}

/* Whole rows if the modulus is small. Then groups of eight digits, each times its weight. */
static inline uint64_t fold_digits(const struct fold *fold, uint64_t residue, const char *digits,
                                   size_t ndigits)
{
    if (fold_is_wide(fold))
        return fold_digits_scalar(fold, residue, digits, ndigits);
    while (fold_is_small(fold) && ndigits >= FOLD_ROW_NDIGITS) {
        size_t nrows = smaller(ndigits / FOLD_ROW_NDIGITS, FOLD_MAX_ROWS);
        residue = fold_rows(fold, residue, digits, nrows);
        digits += nrows * FOLD_ROW_NDIGITS;
        ndigits -= nrows * FOLD_ROW_NDIGITS;
    }
    for (size_t left = ndigits / VECTOR_NBYTES * VECTOR_NWORDS; left > 0;) {
        size_t ngroups = smaller(left, FOLD_BLOCK_GROUPS);
        const uint64_t *weights = &fold->weights[FOLD_BLOCK_GROUPS - ngroups];
        residue *= *weights++;
        lanes64 sums = {0};
#pragma GCC unroll 2
        for (size_t i = 0; i < ngroups; i += VECTOR_NWORDS, digits += VECTOR_NBYTES) {
            prefetch_share(digits, FOLDING);
            lanes64 groups = join_digits(reverse_words(load8(digits) ^ '0'));
            sums += multiply32(groups, load64(weights + i));
        }
        residue = remainder_by(fold->modulus, residue + add_words(sums));
        left -= ngroups;
    }
    return fold_digits_scalar(fold, residue, digits, ndigits % VECTOR_NBYTES);
}

#endif
