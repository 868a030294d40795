/* Long runs of digits: groups of eight by multiply-add, each times its power of ten mod p. */
#include "kernels/x86/old_avx2.h"

static inline bool block_is_digits(const char *block)
{
    return all_at_most_nine(
        _mm256_max_epu8(digit_values(load(block)), digit_values(load(block + 32))));
}

size_t span_digits_avx2(const char *bytes, size_t nbytes)
{
    size_t n = 0;
    while (n + 64 <= nbytes && block_is_digits(bytes + n))
        n += 64;
    return n + span_digits_scalar(bytes + n, nbytes - n);
}

size_t span_digits_back_avx2(const char *end, size_t nbytes)
{
    size_t n = 0;
    while (n + 64 <= nbytes && block_is_digits(end - n - 64))
        n += 64;
    return n + span_digits_back_scalar(end - n, nbytes - n);
}

/* Each 32-bit lane's four digit values as one number. */
static inline __m256i join_four_digits(__m256i values)
{
    __m256i pairs = _mm256_maddubs_epi16(values, _mm256_set1_epi16(1 << 8 | 10));
    return _mm256_madd_epi16(pairs, _mm256_set1_epi32(1 << 16 | 100));
}

/* 64 digits as eight groups, one per 32-bit lane. */
static inline __m256i eight_groups(const char *digits)
{
    __m256i fours = _mm256_packus_epi32(join_four_digits(digit_values(load(digits))),
                                        join_four_digits(digit_values(load(digits + 32))));
    __m256i groups = _mm256_madd_epi16(fours, _mm256_set1_epi32(1 << 16 | 10000));
    return _mm256_permute4x64_epi64(groups, _MM_SHUFFLE(3, 1, 2, 0));
}

uint64_t fold_digits_avx2(const struct fold *fold, uint64_t residue, const char *digits,
                          size_t ndigits)
{
    for (size_t left = ndigits / 64 * 8; left > 0;) {
        size_t ngroups = smaller(left, FOLD_BLOCK_GROUPS);
        const uint32_t *weight = &fold->weights[FOLD_BLOCK_GROUPS - ngroups];
        residue *= *weight++;
        __m256i sums = _mm256_setzero_si256();
        for (size_t i = 0; i < ngroups; i += 8, digits += 64) {
            prefetch_ahead(digits, STRIP_NBYTES);
            __m256i groups = eight_groups(digits);
            __m256i weights = load(weight + i);
            sums = _mm256_add_epi64(sums, _mm256_mul_epu32(groups, weights));
            sums = _mm256_add_epi64(sums, _mm256_mul_epu32(_mm256_srli_epi64(groups, 32),
                                                           _mm256_srli_epi64(weights, 32)));
        }
        residue = remainder_by(fold->modulus, residue + sum_of_words(sums));
        left -= ngroups;
    }
    return fold_digits_scalar(fold, residue, digits, ndigits % 64);
}
