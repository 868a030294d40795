/* Checks numbers against bounds. Most are within them by their length alone. */
#ifndef KERNELS_TEMPLATES_WITHIN_H
#define KERNELS_TEMPLATES_WITHIN_H

#include "base/strings/decimal.h"
#include "kernels/kernel.h"

/* Where at least `length` digits begin. */
static inline uint64_t runs_of(uint64_t digits, size_t length)
{
    for (size_t covered = 1; covered < length; covered *= 2)
        digits &= digits >> smaller(covered, length - covered);
    return digits;
}

/* A bound as text: its length, and its first digits, up to 8. */
struct fence {
    size_t ndigits;
    int64_t head;
};

static struct fence fence_of(int64_t bound)
{
    struct fence fence = {decimal_length((uint64_t)bound), bound};
    while (fence.head > 99999999)
        fence.head /= 10;
    return fence;
}

/*
 * Numbers of one length are in the order of their texts. `flip` is all ones for a lower bound.
 * Returns how far the worst of them is past the fence's head, which is negative if none reach it.
 */
static inline int64_t excess(struct fence fence, const char *at, uint64_t starts, uint64_t flip)
{
    if (!starts)
        return -1;
    uint64_t worst = 0;
    for (; starts; starts &= starts - 1)
        worst = larger(worst, __builtin_bswap64(load_word(at + lowest_bit(starts))) ^ flip);
    uint64_t word = __builtin_bswap64(worst ^ flip) << (64 - 8 * smaller(fence.ndigits, 8));
    int64_t above = (int64_t)group_value(word) - fence.head;
    return flip ? -above : above;
}

static uint64_t pass_within(struct strict_run *run, uint64_t most)
{
    const struct fence low = fence_of(run->low);
    const struct fence high = fence_of(run->high);
    const char *start = run->at;
    uint64_t count = 0;
    while (count < most) {
        const struct block block = block_load(start);
        const uint64_t digits = block_in_range(block, '0', '9');
        const uint64_t gaps = block_equal(block, (uint8_t)run->gap);
        uint64_t ends = gaps & ~((digits | gaps) + 1); /* those before any other byte */
        uint64_t nnumbers = count_bits(ends);
        for (; nnumbers > most - count; nnumbers--)
            ends ^= (uint64_t)1 << highest_bit(ends);
        if (!ends)
            break;
        uint64_t starts = (ends ^ (uint64_t)1 << highest_bit(ends)) << 1 | 1;
        uint64_t long_enough = starts & runs_of(digits, low.ndigits);
        uint64_t full_length = starts & runs_of(digits, high.ndigits);
        if (starts != long_enough || full_length & digits >> high.ndigits ||
            starts & block_equal(block, '0') & digits >> 1)
            break;
        int64_t below = excess(low, start, starts & ~(digits >> low.ndigits), UINT64_MAX);
        int64_t above = excess(high, start, full_length, 0);
        /* An equal head tells nothing about a longer number. */
        if (below + (low.ndigits > 8) > 0 || above + (high.ndigits > 8) > 0)
            break;
        run->has_low |= below == 0;
        run->has_high |= above == 0;
        count += nnumbers;
        start += highest_bit(ends) + 1;
    }
    run->at = start;
    return count;
}

#endif
