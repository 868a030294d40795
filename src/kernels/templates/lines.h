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
        /* As a volatile, it is not gathered into a vector, which costs more than it saves. */
        ((volatile uint32_t *)out)[i] =
            (uint32_t)odd.count + count_bits(odd.ends & (closing ^ (closing - 1)));
        closing &= closing - 1;
    }
    return closing;
}

struct line_finder {
    const struct odd_block *next, *end;
    char separator;
    size_t nlines;
    uint64_t nidle_breaks; /* that close no line */
};

/* Finds the breaks that close a line, after lines with `nclosed` numbers. False for a bad byte. */
ALWAYS_INLINE bool find_breaks(struct odd_block odd, char separator, size_t nclosed,
                               uint64_t *closing, uint64_t *nidle_breaks)
{
    struct block block = block_load(odd.bytes);
    uint64_t feeds = block_equal(block, '\n');
    *closing = odd.others; /* which is known long before the feeds are */
    if (__builtin_expect(odd.others == (feeds & odd.ends), 1))
        return true;
    uint64_t returns = block_equal(block, '\r');
    uint64_t rest = odd.others & ~(returns | feeds);
    if (rest && rest & ~allowed_blanks(block, odd.ends, separator))
        return false;
    uint64_t breaks = returns | (feeds & ~(returns << 1 | (odd.bytes[-1] == '\r')));
    *closing = closing_breaks(odd.ends | (odd.count != nclosed), breaks);
    *nidle_breaks += count_bits(breaks ^ *closing);
    return true;
}

/* Notes lines one by one, until there are `enough`. */
ALWAYS_INLINE bool list_lines(struct line_finder *finder, uint32_t *line_ends, size_t enough)
{
    enum { FEW = 3, MANY = 5 };
    for (; finder->next < finder->end && finder->nlines < enough; finder->next++) {
        struct odd_block odd = *finder->next;
        uint32_t *out = line_ends + finder->nlines;
        uint64_t closing = 0;
        if (!find_breaks(odd, finder->separator, finder->nlines ? out[-1] : 0, &closing,
                         &finder->nidle_breaks))
            return false;
        finder->nlines += count_bits(closing);
        for (closing = note_line_ends(out, odd, closing, FEW); closing; out += MANY)
            closing = note_line_ends(out + FEW, odd, closing, MANY);
    }
    return true;
}

/*
 * Has each line that starts and closes in a block `width` numbers? One subtraction takes the first
 * end from every line, and after all but one of those, just the closing breaks must be left:
 *
 *   text     4 n 1 _ 2 n 3 _ 4 n
 *   ends     . x . x . x . x . x
 *   left     . x . . . x . . . x
 */
static inline bool inner_lines_fit(uint64_t ends, uint64_t closing, size_t width)
{
    for (size_t i = 1; i < width; i++)
        ends &= ends - (closing << 1);
    return ((ends ^ closing) & (closing ^ -closing)) == 0;
}

/* Goes on for as long as lines have `width` numbers. Their ends then need no search. */
ALWAYS_INLINE void pass_even_lines(struct line_finder *finder, uint32_t *line_ends, size_t width)
{
    const size_t first = finder->nlines;
    size_t count = line_ends[first - 1]; /* of the numbers in closed lines */
    for (; finder->next < finder->end; finder->next++) {
        struct odd_block odd = *finder->next;
        uint64_t closing = 0;
        uint64_t nidle_breaks = finder->nidle_breaks;
        if (!find_breaks(odd, finder->separator, count, &closing, &nidle_breaks) ||
            !inner_lines_fit(odd.ends, closing, width) ||
            (odd.count + count_bits(odd.ends & (closing ^ (closing - 1))) != count + width &&
             closing))
            break;
        count += width * count_bits(closing);
        finder->nidle_breaks = nidle_breaks;
    }
    uint32_t end = line_ends[first - 1];
    finder->nlines += (count - end) / width;
    for (size_t i = first; i < finder->nlines; i++)
        line_ends[i] = end += (uint32_t)width;
}

/* The first lines show whether all may have one width. */
static __attribute__((noinline)) bool find_lines(const struct odd_block *odd_blocks,
                                                 const struct odd_block *end, char separator,
                                                 struct strip *strip)
{
    enum { NSAMPLES = 3, MAX_EVEN_WIDTH = 8 };
    struct line_finder finder = {.next = odd_blocks, .end = end, .separator = separator};
    uint32_t *ends = strip->line_ends;
    if (!list_lines(&finder, ends, NSAMPLES))
        return false;
    size_t width =
        finder.nlines >= NSAMPLES && ends[2] - ends[1] == ends[1] - ends[0] ? ends[1] - ends[0] : 0;
    if (width == 4)
        pass_even_lines(&finder, ends, 4);
    else if (width > 0 && width <= MAX_EVEN_WIDTH)
        pass_even_lines(&finder, ends, width);
    if (!list_lines(&finder, ends, SIZE_MAX))
        return false;
    strip->nlines = finder.nlines;
    strip->nbreaks = finder.nlines + finder.nidle_breaks;
    return true;
}

#endif
