/* Finds the ends of lines, and checks the bytes that are neither digits nor separators. */
#ifndef KERNELS_TEMPLATES_LINES_H
#define KERNELS_TEMPLATES_LINES_H

#include "kernels/kernel.h"

/* A block that has such bytes. An end is the byte just after a number. */
struct odd_block {
    const char *bytes;
    uint64_t ends, others;
    size_t count; /* of the numbers that end before it */
};

/* All ones if a separator may stand anywhere, and not only at an end. */
static inline uint64_t loose_places(char separator)
{
    return separator == ' ' ? UINT64_MAX : 0;
}

/* A blank may not stand for a separator. */
static inline uint64_t allowed_blanks(struct block block, uint64_t ends, char separator)
{
    uint64_t blanks = block_equal(block, ' ') | (separator == '\t' ? 0 : block_equal(block, '\t'));
    return blanks & (~ends | loose_places(separator));
}

/*
 * The first break from each line's last end on. Adding the ends to the bytes that are not breaks
 * starts a carry that runs to the next break, and stops there:
 *
 *   text     1 2 _ n n 3 n      (_ is a blank, and n a line feed)
 *   ends     . . x . . . x
 *   result   . . . x . . x
 */
static inline uint64_t closing_breaks(uint64_t ends, uint64_t breaks)
{
    return ((~breaks + (ends & ~breaks)) | ends) & breaks;
}

/* Notes `step` line ends, whether there are so many or not. Returns those that are left. */
ALWAYS_INLINE uint64_t note_line_ends(uint32_t *out, struct odd_block odd, uint64_t closing,
                                      int step)
{
#pragma GCC unroll 8
    for (int i = 0; i < step; i++) {
        uint64_t first = closing & -closing;
        closing ^= first;
        /* As a volatile, it is not gathered into a vector, which costs more than it saves. */
        ((volatile uint32_t *)out)[i] =
            (uint32_t)odd.count + count_bits(odd.ends & (2 * first - 1));
    }
    return closing;
}

static bool find_lines(const struct odd_block *odd_blocks, const struct odd_block *end,
                       char separator, struct strip *strip)
{
    enum { FEW = 2, MANY = 5 };
    uint32_t *out = strip->line_ends;
    uint64_t nidle_breaks = 0; /* that close no line */
    for (; odd_blocks < end; odd_blocks++) {
        struct odd_block odd = *odd_blocks;
        struct block block = block_load(odd.bytes);
        uint64_t feeds = block_equal(block, '\n');
        uint64_t closing = feeds;
        if (odd.others != (feeds & odd.ends)) {
            uint64_t returns = block_equal(block, '\r');
            uint64_t rest = odd.others & ~(returns | feeds);
            if (rest && rest & ~allowed_blanks(block, odd.ends, separator))
                return false;
            uint64_t breaks = returns | (feeds & ~(returns << 1 | (odd.bytes[-1] == '\r')));
            bool line_has_number = odd.count != (out > strip->line_ends ? out[-1] : 0);
            closing = closing_breaks(odd.ends | line_has_number, breaks);
            nidle_breaks += count_bits(breaks ^ closing);
        }
        uint32_t *first = out;
        out += count_bits(closing);
        for (closing = note_line_ends(first, odd, closing, FEW); closing; first += MANY)
            closing = note_line_ends(first + FEW, odd, closing, MANY);
    }
    strip->nlines = (size_t)(out - strip->line_ends);
    strip->nbreaks = strip->nlines + nidle_breaks;
    return true;
}

#endif
