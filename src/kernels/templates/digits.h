/* Long runs of digits. */
#ifndef KERNELS_TEMPLATES_DIGITS_H
#define KERNELS_TEMPLATES_DIGITS_H

#include "kernels/scalar.h"

static size_t span_digits(const char *bytes, size_t nbytes)
{
    size_t n = 0;
    while (n + 64 <= nbytes && block_in_range(block_load(bytes + n), '0', '9') == UINT64_MAX)
        n += 64;
    return n + span_digits_scalar(bytes + n, nbytes - n);
}

static inline size_t span_digits_back(const char *end, size_t nbytes)
{
    size_t n = 0;
    while (n + 64 <= nbytes && block_in_range(block_load(end - n - 64), '0', '9') == UINT64_MAX)
        n += 64;
    return n + span_digits_back_scalar(end - n, nbytes - n);
}

/* Groups of eight digits, each times its power of ten by the modulus. */
static inline uint64_t fold_digits(const struct fold *fold, uint64_t residue, const char *digits,
                                   size_t ndigits)
{
    if (fold_is_wide(fold))
        return fold_digits_scalar(fold, residue, digits, ndigits);
    for (size_t left = ndigits / VECTOR_NBYTES * VECTOR_NWORDS; left > 0;) {
        size_t ngroups = smaller(left, FOLD_BLOCK_GROUPS);
        const uint64_t *weights = &fold->weights[FOLD_BLOCK_GROUPS - ngroups];
        residue *= *weights++;
        lanes64 sums = {0};
#pragma GCC unroll 2
        for (size_t i = 0; i < ngroups; i += VECTOR_NWORDS, digits += VECTOR_NBYTES) {
            prefetch_ahead(digits);
            lanes64 groups = join_digits(reverse_words(load8(digits) ^ '0'));
            sums += multiply32(groups, load64(weights + i));
        }
        residue = remainder_by(fold->modulus, residue + add_words(sums));
        left -= ngroups;
    }
    return fold_digits_scalar(fold, residue, digits, ndigits % VECTOR_NBYTES);
}

#endif
