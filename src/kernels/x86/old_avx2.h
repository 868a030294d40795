/* What the AVX2 kernel's files share. Only files named *avx2.c may include this. */
#ifndef KERNELS_X86_OLD_AVX2_H
#define KERNELS_X86_OLD_AVX2_H

#include "kernels/scalar.h"
#include "kernels/x86/avx2_idioms.h"

bool scan_avx2(struct plain_text text, const struct fold *fold, struct strip *strip);
fold_digits_fn fold_digits_avx2;
size_t span_digits_avx2(const char *bytes, size_t nbytes);
size_t span_digits_back_avx2(const char *end, size_t nbytes);

/* Digits become 0 to 9, and every other byte something larger. */
static inline __m256i digit_values(__m256i bytes)
{
    return bytes ^ bytes_of('0');
}

static inline bool all_at_most_nine(__m256i values)
{
    return all_zero(_mm256_subs_epu8(values, bytes_of(9)));
}

/* Asks for text that a later pass will read, so that memory works while we compute. */
static inline void prefetch_ahead(const char *at, size_t distance)
{
    __builtin_prefetch((const void *)((uintptr_t)at + distance)); // NOLINT(*-no-int-to-ptr)
}

#endif
