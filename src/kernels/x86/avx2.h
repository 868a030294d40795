/* The primitives in AVX2. */
#ifndef KERNELS_X86_AVX2_H
#define KERNELS_X86_AVX2_H

#include <immintrin.h>

enum { VECTOR_NBYTES = 32 };

#include "kernels/templates/primitives.h"

struct block {
    __m256i low, high;
};

static inline uint64_t top_bits(__m256i low, __m256i high)
{
    return (uint32_t)_mm256_movemask_epi8(low) | (uint64_t)(uint32_t)_mm256_movemask_epi8(high)
                                                     << 32;
}

static inline struct block block_load(const void *from)
{
    return (struct block){(__m256i)load8(from), (__m256i)load8((const char *)from + 32)};
}

static inline void block_store(void *to, struct block block)
{
    store8(to, (lanes8)block.low);
    store8((char *)to + 32, (lanes8)block.high);
}

static inline uint64_t block_equal(struct block block, uint8_t byte)
{
    return top_bits((__m256i)((lanes8)block.low == byte), (__m256i)((lanes8)block.high == byte));
}

/* AVX2 compares only signed bytes, so the range is moved to end at 127. */
static inline uint64_t block_in_range(struct block block, uint8_t low, uint8_t high)
{
    __m256i shift = _mm256_set1_epi8((char)(127 - high));
    __m256i below = _mm256_set1_epi8((char)(126 - high + low));
    return top_bits(_mm256_cmpgt_epi8(_mm256_add_epi8(block.low, shift), below),
                    _mm256_cmpgt_epi8(_mm256_add_epi8(block.high, shift), below));
}

/* Each byte of the mask goes to eight lanes, and each of them tests its own bit. */
static inline __m256i bits_to_bytes(uint32_t mask)
{
    const __m256i spread =
        _mm256_setr_epi64x(0, 0x0101010101010101, 0x0202020202020202, 0x0303030303030303);
    const __m256i bits = _mm256_set1_epi64x((long long)0x8040201008040201);
    return _mm256_cmpeq_epi8(_mm256_shuffle_epi8(_mm256_set1_epi32((int)mask), spread) & bits,
                             bits);
}

static inline struct block block_put(struct block block, uint64_t mask, uint8_t byte)
{
    __m256i bytes = _mm256_set1_epi8((char)byte);
    return (struct block){
        _mm256_blendv_epi8(block.low, bytes, bits_to_bytes((uint32_t)mask)),
        _mm256_blendv_epi8(block.high, bytes, bits_to_bytes((uint32_t)(mask >> 32)))};
}

#endif
