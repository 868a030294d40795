/* For an instruction set that can pack lanes only by a shuffle, eight pairs of bytes at a time. */
#ifndef KERNELS_TEMPLATES_PAIR_SHUFFLES_H
#define KERNELS_TEMPLATES_PAIR_SHUFFLES_H

#include "base/arithmetic.h"

/* By mask. Each macro doubles the entries: without, and with, a lower pair in front of the rest. */
#define WITH(pair, rest) ((rest) << 16 | (0x0100 + 0x0202 * (pair)))
#define PACK_1(rest) (rest), WITH(0, rest)
#define PACK_2(rest) PACK_1(rest), PACK_1(WITH(1, rest))
#define PACK_3(rest) PACK_2(rest), PACK_2(WITH(2, rest))
#define PACK_4(rest) PACK_3(rest), PACK_3(WITH(3, rest))
#define PACK_5(rest) PACK_4(rest), PACK_4(WITH(4, rest))
#define PACK_6(rest) PACK_5(rest), PACK_5(WITH(5, rest))
#define PACK_7(rest) PACK_6(rest), PACK_6(WITH(6, rest))
#define PACK_8(rest) PACK_7(rest), PACK_7(WITH(7, rest))
static const uint128 pair_shuffles[256] = {PACK_8((uint128)0)};

/*
 * The low byte of each 16 bits gets a bit per pair: whether it has an end. Each product adds a
 * shifted copy, and never carries, since no two ends are neighbours.
 *
 *   ends .a b. .c .d   ones a.b.c.d.   twos ab..cd..   fours abcd....
 */
static inline uint64_t pairs_with_ends(uint64_t ends)
{
    uint64_t ones = ends * 3 & 0xaaaaaaaaaaaaaaaa;
    uint64_t twos = ones * 3 & 0xcccccccccccccccc;
    uint64_t fours = twos * 5 & 0xf0f0f0f0f0f0f0f0;
    return fours * 17 >> 8;
}

#endif
