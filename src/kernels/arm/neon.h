/* The primitives in NEON. */
#ifndef KERNELS_ARM_NEON_H
#define KERNELS_ARM_NEON_H

#include <arm_neon.h>

enum { VECTOR_NBYTES = 16 };

#include "kernels/templates/pair_shuffles.h"
#include "kernels/templates/primitives.h"

/*
 * A block is dealt out like cards: lane i of hand k holds byte 4i + k. That makes masks cheap,
 * though NEON has no movemask. Shifts with insertion collect the four hands' answers for bytes 4i
 * to 4i + 3 in lane i, twice over, and a narrowing shift joins the nibbles of two lanes:
 *
 *   aaaaaaaa bbbbbbbb cccccccc dddddddd  ->  baaaaaaa dccccccc  ->  dcbaaaaa  ->  dcbadcba
 */
static inline uint64_t top_bits(uint8x16_t a, uint8x16_t b, uint8x16_t c, uint8x16_t d)
{
    uint8x16_t nibbles = vsriq_n_u8(vsriq_n_u8(d, c, 1), vsriq_n_u8(b, a, 1), 2);
    nibbles = vsriq_n_u8(nibbles, nibbles, 4);
    return vget_lane_u64(vreinterpret_u64_u8(vshrn_n_u16(vreinterpretq_u16_u8(nibbles), 4)), 0);
}

static inline struct block block_load(const void *from)
{
    uint8x16x4_t hands = vld4q_u8(from);
    return (struct block){{hands.val[0], hands.val[1], hands.val[2], hands.val[3]}};
}

static inline void block_store(void *to, struct block block)
{
    uint8x16x4_t hands = {{block.vectors[0], block.vectors[1], block.vectors[2], block.vectors[3]}};
    vst4q_u8(to, hands);
}

static inline uint64_t block_equal(struct block block, uint8_t byte)
{
    const lanes8 *hand = block.vectors;
    uint8x16_t bytes = vdupq_n_u8(byte);
    return top_bits(vceqq_u8(hand[0], bytes), vceqq_u8(hand[1], bytes), vceqq_u8(hand[2], bytes),
                    vceqq_u8(hand[3], bytes));
}

static inline uint64_t block_in_range(struct block block, uint8_t low, uint8_t high)
{
    const lanes8 *hand = block.vectors;
    uint8x16_t width = vdupq_n_u8((uint8_t)(high - low));
    return top_bits(vcleq_u8(hand[0] - low, width), vcleq_u8(hand[1] - low, width),
                    vcleq_u8(hand[2] - low, width), vcleq_u8(hand[3] - low, width));
}

/* Two lanes get each byte of the mask, and hand k tests bit k of the lane's own nibble. */
static inline struct block block_put(struct block block, uint64_t mask, uint8_t byte)
{
    uint8x16_t bits = vreinterpretq_u8_u64(vdupq_n_u64(mask));
    bits = vzip1q_u8(bits, bits);
    for (int k = 0; k < 4; k++) {
        uint8x16_t own = vreinterpretq_u8_u16(vdupq_n_u16((uint16_t)(0x1001 << k)));
        block.vectors[k] = vbslq_u8(vtstq_u8(bits, own), vdupq_n_u8(byte), block.vectors[k]);
    }
    return block;
}

static inline bool block_store_plane(uint64_t *plane, struct block block, int bit)
{
    const lanes8 *hand = block.vectors;
    int shift = 7 - bit;
    *plane = top_bits(hand[0] << shift, hand[1] << shift, hand[2] << shift, hand[3] << shift);
    return *plane == UINT64_MAX;
}

static inline void pack_pairs(uint16_t *out, const lanes16 *pairs, uint64_t ends)
{
    uint64_t chosen = pairs_with_ends(ends);
    uint8x8_t counts = vcnt_u8(vcreate_u8(chosen & 0x00ff00ff00ff00ff));
    /* For each vector, how many entries those before it have kept. */
    uint64_t starts = vget_lane_u64(vreinterpret_u64_u8(counts), 0) * 0x0001000100010000;
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++, chosen >>= 16, starts >>= 16)
        store8(out + (uint16_t)starts,
               vqtbl1q_u8((lanes8)pairs[i], load8(&pair_shuffles[chosen & 255])));
}

static inline lanes64 widen16(const uint16_t *from)
{
    const lanes8 spread = {0, 1, 255, 255, 255, 255, 255, 255, 2, 3, 255, 255, 255, 255, 255, 255};
    return (lanes64)vqtbl1q_u8(load8(from), spread);
}

static inline lanes16 join_pairs(lanes8 digits)
{
    return vpaddlq_u8(digits * (lanes8)vdupq_n_u16(1 << 8 | 10));
}

static inline lanes8 choose(lanes8 mask, lanes8 chosen, lanes8 others)
{
    return vbslq_u8(mask, chosen, others);
}

static inline struct word_pairs gather_pairs(const char *base, const uint16_t *offsets)
{
    lanes64 even = (lanes64)load8(base + offsets[0]);
    lanes64 odd = (lanes64)load8(base + offsets[1]);
    return (struct word_pairs){(lanes8)vzip1q_u64(even, odd), (lanes8)vzip2q_u64(even, odd)};
}

static inline lanes8 repeat16(const uint8_t *bytes)
{
    return load8(bytes);
}

static inline lanes8 look_up(lanes8 table, lanes8 indexes)
{
    return vqtbl1q_u8(table, indexes & 0x8f);
}

static inline lanes8 max8(lanes8 a, lanes8 b)
{
    return vmaxq_u8(a, b);
}

static inline lanes16 min16(lanes16 a, lanes16 b)
{
    return vminq_u16(a, b);
}

static inline lanes16 multiply_high16(lanes16 a, lanes16 b)
{
    return vuzp2q_u16((uint16x8_t)vmull_u16(vget_low_u16(a), vget_low_u16(b)),
                      (uint16x8_t)vmull_high_u16(a, b));
}

static inline bool any_above(lanes8 bytes, uint8_t most)
{
    return vmaxvq_u8(bytes) > most;
}

static inline size_t find16(lanes16 lanes, uint16_t value)
{
    uint64_t bytes = vget_lane_u64(vreinterpret_u64_u8(vmovn_u16((lanes16)(lanes == value))), 0);
    return bytes ? lowest_bit(bytes) / 8 : VECTOR_NBYTES / 2;
}

static inline lanes64 add_bytes(lanes8 bytes)
{
    return vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(bytes)));
}

/* Each step joins neighbours: 8 7 6 5 4 3 2 1, then 78 56 34 12, 5678 1234, and 12345678. */
static inline lanes64 join_digits(lanes8 digits)
{
    uint16x8_t twos = vpaddlq_u8(digits * (lanes8)vdupq_n_u16(10 << 8 | 1));
    uint32x4_t fours = vpaddlq_u16(twos * (uint16x8_t)vdupq_n_u32(100 << 16 | 1));
    return vpaddlq_u32(fours * (uint32x4_t)vdupq_n_u64(UINT64_C(10000) << 32 | 1));
}

static inline lanes32 add_products(lanes16 a, lanes16 b)
{
    return vpaddq_u32(vmull_u16(vget_low_u16(a), vget_low_u16(b)), vmull_high_u16(a, b));
}

static inline lanes64 multiply32(lanes64 a, lanes64 b)
{
    return vmull_u32(vmovn_u64(a), vmovn_u64(b));
}

static inline lanes64 running_total(lanes64 words)
{
    return words + vextq_u64(vdupq_n_u64(0), words, 1);
}

static inline unsigned word_signs(lanes64 words)
{
    return (unsigned)(words[0] >> 63 | words[1] >> 63 << 1);
}

/*
 * NEON has no `pext`. Within its byte, a picked bit must move down by the count of unpicked ones
 * below it, and it does so by 1, 2 and 4 as that count's bits say. A carry-less product by 255
 * gives the lowest bit of every count at once.
 *
 *   mask 10010010   counts 5..3..1.   bits c..b..a.  ->  .c..b..a  ->  .c....ba  ->  .....cba
 */
static inline lanes8 extract_in_bytes(lanes8 bits, lanes8 mask)
{
    lanes8 unpicked = ~mask << 1;
    bits &= mask;
#pragma GCC unroll 3
    for (int step = 1; step < 8; step *= 2) {
        lanes8 movers = (lanes8)vmulq_p8((poly8x16_t)unpicked, vdupq_n_p8(255));
        unpicked &= ~movers;
        bits = (bits & ~movers) + ((bits & movers) >> step);
    }
    return bits;
}

/* Then each lane's upper half slides down to meet its lower one, in ever wider lanes. */
static inline void extract_bits(uint64_t *out, const uint64_t *words, const uint64_t *masks)
{
    lanes8 mask = load8(masks);
    uint8x16_t counts8 = vcntq_u8(mask);
    uint16x8_t counts16 = vpaddlq_u8(counts8);
    uint32x4_t counts32 = vpaddlq_u16(counts16);
    /* A shift heeds only the lowest byte of its lane, which holds the lower half's count. */
    uint16x8_t bits16 = (uint16x8_t)extract_in_bytes(load8(words), mask);
    uint32x4_t bits32 = (uint32x4_t)((bits16 & 0xff) | vshlq_u16(bits16 >> 8, (int16x8_t)counts8));
    lanes64 bits64 = (lanes64)((bits32 & 0xffff) | vshlq_u32(bits32 >> 16, (int32x4_t)counts16));
    store64(out, (bits64 & 0xffffffff) | vshlq_u64(bits64 >> 32, (int64x2_t)counts32));
}

#endif
