/* The primitives in NEON. */
#ifndef KERNELS_ARM_NEON_H
#define KERNELS_ARM_NEON_H

#include <arm_neon.h>

enum { VECTOR_NBYTES = 16 };

#include "kernels/templates/primitives.h"

/* Dealt out like cards: lane i of hand k holds byte 4i + k. That makes masks cheap. */
struct block {
    uint8x16x4_t hands;
};

/*
 * NEON has no movemask. Shifts with insertion collect the four hands' answers for bytes 4i to
 * 4i + 3 in lane i, twice over, and a narrowing shift joins the nibbles of two lanes:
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
    return (struct block){vld4q_u8(from)};
}

static inline void block_store(void *to, struct block block)
{
    vst4q_u8(to, block.hands);
}

static inline uint64_t block_equal(struct block block, uint8_t byte)
{
    const uint8x16_t *hand = block.hands.val;
    uint8x16_t bytes = vdupq_n_u8(byte);
    return top_bits(vceqq_u8(hand[0], bytes), vceqq_u8(hand[1], bytes), vceqq_u8(hand[2], bytes),
                    vceqq_u8(hand[3], bytes));
}

static inline uint64_t block_in_range(struct block block, uint8_t low, uint8_t high)
{
    const uint8x16_t *hand = block.hands.val;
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
        block.hands.val[k] = vbslq_u8(vtstq_u8(bits, own), vdupq_n_u8(byte), block.hands.val[k]);
    }
    return block;
}

#endif
