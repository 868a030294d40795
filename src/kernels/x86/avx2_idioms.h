/* Short names for AVX2 idioms. Only files named *avx2.c are compiled to use them. */
#ifndef KERNELS_X86_AVX2_IDIOMS_H
#define KERNELS_X86_AVX2_IDIOMS_H

#include <immintrin.h>
#include <stdbool.h>
#include <stdint.h>

/* A 16-entry table for `look_up`. */
#define BYTE_TABLE(...) _mm256_broadcastsi128_si256(_mm_setr_epi8(__VA_ARGS__))

static inline __m256i load(const void *from)
{
    return _mm256_loadu_si256(from);
}

static inline void store(void *to, __m256i vector)
{
    _mm256_storeu_si256(to, vector);
}

static inline __m256i bytes_of(int byte)
{
    return _mm256_set1_epi8((char)byte);
}

static inline __m256i equal_bytes(__m256i bytes, int byte)
{
    return _mm256_cmpeq_epi8(bytes, bytes_of(byte));
}

/* The entry for each byte's low nibble, or 0 where its top bit is set. */
static inline __m256i look_up(__m256i table, __m256i bytes)
{
    return _mm256_shuffle_epi8(table, bytes);
}

static inline __m256i low_nibbles(__m256i bytes)
{
    return bytes & bytes_of(15);
}

static inline __m256i high_nibbles(__m256i bytes)
{
    return low_nibbles(_mm256_srli_epi16(bytes, 4));
}

static inline uint32_t top_bits(__m256i bytes)
{
    return (uint32_t)_mm256_movemask_epi8(bytes);
}

static inline bool all_zero(__m256i vector)
{
    return _mm256_testz_si256(vector, vector);
}

static inline uint64_t sum_of_words(__m256i words)
{
    __m128i halves =
        _mm_add_epi64(_mm256_castsi256_si128(words), _mm256_extracti128_si256(words, 1));
    return (uint64_t)_mm_cvtsi128_si64(halves) + (uint64_t)_mm_extract_epi64(halves, 1);
}

#endif
