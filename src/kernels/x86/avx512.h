/* The primitives in AVX-512, with VBMI2. */
#ifndef KERNELS_X86_AVX512_H
#define KERNELS_X86_AVX512_H

#include <immintrin.h>

enum { VECTOR_NBYTES = 64 };

#include "kernels/templates/primitives.h"
#include "kernels/x86/bmi2.h"

static inline struct block block_load(const void *from)
{
    return (struct block){{load8(from)}};
}

static inline void block_store(void *to, struct block block)
{
    store8(to, block.vectors[0]);
}

static inline uint64_t block_equal(struct block block, uint8_t byte)
{
    return _mm512_cmpeq_epi8_mask((__m512i)block.vectors[0], _mm512_set1_epi8((char)byte));
}

static inline uint64_t block_in_range(struct block block, uint8_t low, uint8_t high)
{
    return _mm512_cmple_epu8_mask(
        _mm512_sub_epi8((__m512i)block.vectors[0], _mm512_set1_epi8((char)low)),
        _mm512_set1_epi8((char)(high - low)));
}

static inline struct block block_put(struct block block, uint64_t mask, uint8_t byte)
{
    return (struct block){{(lanes8)_mm512_mask_mov_epi8((__m512i)block.vectors[0], mask,
                                                        _mm512_set1_epi8((char)byte))}};
}

static inline bool block_store_plane(uint64_t *plane, struct block block, int bit)
{
    *plane = _mm512_test_epi8_mask((__m512i)block.vectors[0], _mm512_set1_epi8((char)(1 << bit)));
    return *plane == UINT64_MAX;
}

static inline void pack_pairs(uint16_t *out, const lanes16 *pairs, uint64_t ends)
{
    __mmask32 chosen = (__mmask32)_pext_u64(ends | ends >> 1, 0x5555555555555555);
    /* Zen 4 and 5 would make the zeroing form wait for its target's old value. */
    store8(out, (lanes8)_mm512_mask_compress_epi16((__m512i)*pairs, chosen, (__m512i)*pairs));
}

static inline lanes64 widen16(const uint16_t *from)
{
    return (lanes64)_mm512_cvtepu16_epi64(_mm_loadu_si128((const void *)from));
}

static inline lanes16 join_pairs(lanes8 digits)
{
    return (lanes16)_mm512_maddubs_epi16((__m512i)digits, _mm512_set1_epi16(1 << 8 | 10));
}

static inline lanes8 choose(lanes8 mask, lanes8 chosen, lanes8 others)
{
    return others ^ (mask & (chosen ^ others));
}

static inline __m512i gather_every_other(const char *base, const uint16_t *offsets)
{
    __m512i pairs = _mm512_castsi128_si512(_mm_loadu_si128((const void *)(base + offsets[0])));
    pairs = _mm512_inserti32x4(pairs, _mm_loadu_si128((const void *)(base + offsets[2])), 1);
    pairs = _mm512_inserti32x4(pairs, _mm_loadu_si128((const void *)(base + offsets[4])), 2);
    return _mm512_inserti32x4(pairs, _mm_loadu_si128((const void *)(base + offsets[6])), 3);
}

static inline struct word_pairs gather_pairs(const char *base, const uint16_t *offsets)
{
    __m512i even = gather_every_other(base, offsets);
    __m512i odd = gather_every_other(base, offsets + 1);
    return (struct word_pairs){(lanes8)_mm512_unpacklo_epi64(even, odd),
                               (lanes8)_mm512_unpackhi_epi64(even, odd)};
}

static inline lanes8 repeat16(const uint8_t *bytes)
{
    return (lanes8)_mm512_broadcast_i32x4(_mm_loadu_si128((const void *)bytes));
}

static inline lanes8 look_up(lanes8 table, lanes8 indexes)
{
    return (lanes8)_mm512_shuffle_epi8((__m512i)table, (__m512i)indexes);
}

static inline lanes8 max8(lanes8 a, lanes8 b)
{
    return (lanes8)_mm512_max_epu8((__m512i)a, (__m512i)b);
}

static inline lanes16 min16(lanes16 a, lanes16 b)
{
    return (lanes16)_mm512_min_epu16((__m512i)a, (__m512i)b);
}

static inline lanes16 multiply_high16(lanes16 a, lanes16 b)
{
    return (lanes16)_mm512_mulhi_epu16((__m512i)a, (__m512i)b);
}

static inline bool any_above(lanes8 bytes, uint8_t most)
{
    return _mm512_cmpgt_epu8_mask((__m512i)bytes, (__m512i)every_byte(most));
}

static inline size_t find16(lanes16 lanes, uint16_t value)
{
    unsigned bits = _mm512_cmpeq_epi16_mask((__m512i)lanes, _mm512_set1_epi16((short)value));
    return bits ? lowest_bit(bits) : VECTOR_NBYTES / 2;
}

static inline lanes64 add_bytes(lanes8 bytes)
{
    return (lanes64)_mm512_sad_epu8((__m512i)bytes, _mm512_setzero_si512());
}

/* As in AVX2. */
static inline lanes64 join_digits(lanes8 digits)
{
    __m512i twos = _mm512_maddubs_epi16((__m512i)digits, _mm512_set1_epi16(10 << 8 | 1));
    __m512i fours = _mm512_madd_epi16(twos, _mm512_set1_epi32(100 << 16 | 1));
    lanes8 adjacent =
        look_up((lanes8)fours, BYTE_TABLE(0, 1, 4, 5, 2, 2, 2, 2, 8, 9, 12, 13, 2, 2, 2, 2));
    return (lanes64)_mm512_madd_epi16((__m512i)adjacent, _mm512_set1_epi32(10000 << 16 | 1));
}

static inline lanes32 add_products(lanes16 a, lanes16 b)
{
    return (lanes32)_mm512_madd_epi16((__m512i)a, (__m512i)b);
}

static inline lanes64 multiply32(lanes64 a, lanes64 b)
{
    return (lanes64)_mm512_mul_epu32((__m512i)a, (__m512i)b);
}

static inline lanes64 running_total(lanes64 words)
{
    const __m512i zero = _mm512_setzero_si512();
    words += (lanes64)_mm512_alignr_epi64((__m512i)words, zero, 8 - 1);
    words += (lanes64)_mm512_alignr_epi64((__m512i)words, zero, 8 - 2);
    return words + (lanes64)_mm512_alignr_epi64((__m512i)words, zero, 8 - 4);
}

static inline unsigned word_signs(lanes64 words)
{
    return _mm512_test_epi64_mask((__m512i)words, _mm512_set1_epi64(INT64_MIN));
}

#endif
