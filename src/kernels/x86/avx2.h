/* The primitives in AVX2. */
#ifndef KERNELS_X86_AVX2_H
#define KERNELS_X86_AVX2_H

#include <immintrin.h>

enum { VECTOR_NBYTES = 32 };

#include "kernels/templates/pair_shuffles.h"
#include "kernels/templates/primitives.h"
#include "kernels/x86/bmi2.h"

static inline uint64_t top_bits(__m256i low, __m256i high)
{
    return (uint32_t)_mm256_movemask_epi8(low) | (uint64_t)(uint32_t)_mm256_movemask_epi8(high)
                                                     << 32;
}

static inline struct block block_load(const void *from)
{
    return (struct block){{load8(from), load8((const char *)from + 32)}};
}

static inline void block_store(void *to, struct block block)
{
    store8(to, block.vectors[0]);
    store8((char *)to + 32, block.vectors[1]);
}

static inline uint64_t block_equal(struct block block, uint8_t byte)
{
    return top_bits((__m256i)(block.vectors[0] == byte), (__m256i)(block.vectors[1] == byte));
}

/* AVX2 compares only signed bytes, so the range is moved to end at 127. */
static inline uint64_t block_in_range(struct block block, uint8_t low, uint8_t high)
{
    __m256i shift = _mm256_set1_epi8((char)(127 - high));
    __m256i below = _mm256_set1_epi8((char)(126 - high + low));
    return top_bits(_mm256_cmpgt_epi8(_mm256_add_epi8((__m256i)block.vectors[0], shift), below),
                    _mm256_cmpgt_epi8(_mm256_add_epi8((__m256i)block.vectors[1], shift), below));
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
    return (struct block){{(lanes8)_mm256_blendv_epi8((__m256i)block.vectors[0], bytes,
                                                      bits_to_bytes((uint32_t)mask)),
                           (lanes8)_mm256_blendv_epi8((__m256i)block.vectors[1], bytes,
                                                      bits_to_bytes((uint32_t)(mask >> 32)))}};
}

static inline bool block_store_plane(uint64_t *plane, struct block block, int bit)
{
    int all = -1;
    for (size_t half = 0; half < 2; half++) {
        int bits = _mm256_movemask_epi8(_mm256_slli_epi16((__m256i)block.vectors[half], 7 - bit));
        memcpy((char *)plane + 4 * half, &bits, sizeof bits);
        all &= bits;
    }
    return all == -1;
}

static inline void pack_pairs(uint16_t *out, const lanes16 *pairs, uint64_t ends)
{
    uint64_t chosen = pairs_with_ends(ends) << 4; /* times the size of a shuffle */
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++, chosen >>= 16) {
        __m256i both = (__m256i)pairs[i / 2];
        __m128i eight = i % 2 ? _mm256_extracti128_si256(both, 1) : _mm256_castsi256_si128(both);
        const void *shuffle = (const char *)pair_shuffles + (chosen & 0xff0);
        _mm_storeu_si128((void *)out, _mm_shuffle_epi8(eight, _mm_load_si128(shuffle)));
        out += count_bits(chosen & 0xff0);
    }
}

static inline lanes64 widen16(const uint16_t *from)
{
    return (lanes64)_mm256_cvtepu16_epi64(_mm_loadl_epi64((const void *)from));
}

static inline lanes16 join_pairs(lanes8 digits)
{
    return (lanes16)_mm256_maddubs_epi16((__m256i)digits, _mm256_set1_epi16(1 << 8 | 10));
}

static inline lanes8 choose(lanes8 mask, lanes8 chosen, lanes8 others)
{
    return (lanes8)_mm256_blendv_epi8((__m256i)others, (__m256i)chosen, (__m256i)mask);
}

static inline struct word_pairs gather_pairs(const char *base, const uint16_t *offsets)
{
    __m256i even =
        _mm256_loadu2_m128i((const void *)(base + offsets[2]), (const void *)(base + offsets[0]));
    __m256i odd =
        _mm256_loadu2_m128i((const void *)(base + offsets[3]), (const void *)(base + offsets[1]));
    return (struct word_pairs){(lanes8)_mm256_unpacklo_epi64(even, odd),
                               (lanes8)_mm256_unpackhi_epi64(even, odd)};
}

static inline lanes8 repeat16(const uint8_t *bytes)
{
    return (lanes8)_mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)bytes));
}

static inline lanes8 look_up(lanes8 table, lanes8 indexes)
{
    return (lanes8)_mm256_shuffle_epi8((__m256i)table, (__m256i)indexes);
}

static inline lanes8 max8(lanes8 a, lanes8 b)
{
    return (lanes8)_mm256_max_epu8((__m256i)a, (__m256i)b);
}

static inline lanes16 min16(lanes16 a, lanes16 b)
{
    return (lanes16)_mm256_min_epu16((__m256i)a, (__m256i)b);
}

static inline lanes16 multiply_high16(lanes16 a, lanes16 b)
{
    return (lanes16)_mm256_mulhi_epu16((__m256i)a, (__m256i)b);
}

static inline bool any_above(lanes8 bytes, uint8_t most)
{
    __m256i excess = _mm256_subs_epu8((__m256i)bytes, (__m256i)every_byte(most));
    return !_mm256_testz_si256(excess, excess);
}

static inline size_t find16(lanes16 lanes, uint16_t value)
{
    unsigned bits = (unsigned)_mm256_movemask_epi8((__m256i)(lanes == value));
    return bits ? lowest_bit(bits) / 2 : VECTOR_NBYTES / 2;
}

static inline lanes64 add_bytes(lanes8 bytes)
{
    return (lanes64)_mm256_sad_epu8((__m256i)bytes, _mm256_setzero_si256());
}

/* Each step joins neighbours: 8 7 6 5 4 3 2 1, then 78 56 34 12, 5678 1234, and 12345678. */
static inline lanes64 join_digits(lanes8 digits)
{
    __m256i twos = _mm256_maddubs_epi16((__m256i)digits, _mm256_set1_epi16(10 << 8 | 1));
    __m256i fours = _mm256_madd_epi16(twos, _mm256_set1_epi32(100 << 16 | 1));
    lanes8 adjacent =
        look_up((lanes8)fours, BYTE_TABLE(0, 1, 4, 5, 2, 2, 2, 2, 8, 9, 12, 13, 2, 2, 2, 2));
    return (lanes64)_mm256_madd_epi16((__m256i)adjacent, _mm256_set1_epi32(10000 << 16 | 1));
}

static inline lanes32 add_products(lanes16 a, lanes16 b)
{
    return (lanes32)_mm256_madd_epi16((__m256i)a, (__m256i)b);
}

static inline lanes64 multiply32(lanes64 a, lanes64 b)
{
    return (lanes64)_mm256_mul_epu32((__m256i)a, (__m256i)b);
}

static inline lanes64 running_total(lanes64 words)
{
    words += (lanes64)_mm256_slli_si256((__m256i)words, 8);
    __m256i second = _mm256_permute4x64_epi64((__m256i)words, 0x55);
    return words + (lanes64)_mm256_blend_epi32(_mm256_setzero_si256(), second, 0xf0);
}

static inline unsigned word_signs(lanes64 words)
{
    return (unsigned)_mm256_movemask_pd(_mm256_castsi256_pd((__m256i)words));
}

#endif
