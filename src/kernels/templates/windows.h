/* Lists, for an instruction set that cannot pack a vector's bytes by a mask. */
#ifndef KERNELS_TEMPLATES_WINDOWS_H
#define KERNELS_TEMPLATES_WINDOWS_H

#include "kernels/templates/primitives.h"

/*
 * Eight bytes hold at most four ends. For each mask of them, this shuffle takes the words before
 * the ends, reversed, from a window that starts eight bytes earlier:
 *
 *   window "17 50 81" "23 456 9"   ends ..1...1.   words "3218 05 " "654 3218"
 *
 * Each macro doubles the rows, by putting the word for a lower bit in front or not.
 */
#define WORD(end) (0x0001020304050607 + (end)*0x0101010101010101)
#define PICKS_0(a, b, c, d) {a, b, c, d},
#define PICKS_1(a, b, c, d) PICKS_0(a, b, c, d) PICKS_0(WORD(0), a, b, c)
#define PICKS_2(a, b, c, d) PICKS_1(a, b, c, d) PICKS_1(WORD(1), a, b, c)
#define PICKS_3(a, b, c, d) PICKS_2(a, b, c, d) PICKS_2(WORD(2), a, b, c)
#define PICKS_4(a, b, c, d) PICKS_3(a, b, c, d) PICKS_3(WORD(3), a, b, c)
#define PICKS_5(a, b, c, d) PICKS_4(a, b, c, d) PICKS_4(WORD(4), a, b, c)
#define PICKS_6(a, b, c, d) PICKS_5(a, b, c, d) PICKS_5(WORD(5), a, b, c)
#define PICKS_7(a, b, c, d) PICKS_6(a, b, c, d) PICKS_6(WORD(6), a, b, c)
#define PICKS_8(a, b, c, d) PICKS_7(a, b, c, d) PICKS_7(WORD(7), a, b, c)
static const _Alignas(32) uint64_t word_picks[256][4] = {PICKS_8(0, 0, 0, 0)};

/* Eight at a time, which costs less than a mispredicted loop. */
static inline void list_places(uint16_t *out, size_t offset, uint64_t ends)
{
    do {
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++, ends &= ends - 1)
            *out++ = (uint16_t)(offset + lowest_bit(ends | UINT64_C(1) << 63));
    } while (ends);
}

#endif
