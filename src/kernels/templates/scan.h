/*
 * Text to numbers in three passes, none with a branch per number.
 *
 *   list     Each block of 64 bytes gives a mask of its ends: the bytes just after numbers. While
 *            numbers are short, it lists the word before each end; otherwise the end's offset.
 *   lines    Only blocks that hold more than digits and separators are looked at again.
 *   convert  A vector of words at a time; see numbers.h.
 */
#ifndef KERNELS_TEMPLATES_SCAN_H
#define KERNELS_TEMPLATES_SCAN_H

#include "kernels/templates/numbers.h"

_Static_assert(STRIP_NBYTES + 2 * BLOCK_NBYTES <= UINT16_MAX, "offsets in a strip have 16 bits");

/* A block with other bytes than digits and separators in their places. */
struct odd_block {
    const char *bytes;
    uint64_t ends, others;
    size_t count; /* of the numbers that end before it */
};

struct listing {
    struct odd_block odd_blocks[STRIP_NBYTES / BLOCK_NBYTES + 1];
    size_t nodd_blocks;
    uint16_t ends[STRIP_NBYTES / 2 + KERNEL_SLACK];
    char last_block[KERNEL_LOOKBEHIND + BLOCK_NBYTES]; /* padded with blanks */
};

struct lister {
    struct odd_block *next_odd;
    size_t count;
    uint64_t after_digit;
};

/* All ones if a separator may stand anywhere, and not only at an end. */
static inline uint64_t loose_places(char separator)
{
    return separator == ' ' ? UINT64_MAX : 0;
}

static inline bool has_eight_in_a_row(uint64_t bits)
{
    bits &= bits >> 1;
    bits &= bits >> 2;
    return bits & bits >> 4;
}

/* Lists offsets, or words if that is NULL. False if a word cannot hold a number and its gap. */
ALWAYS_INLINE bool list_block(struct lister *lister, const char *bytes, size_t offset,
                              char separator, uint64_t *words, uint16_t *offsets)
{
    struct block block = block_load(bytes);
    uint64_t digits = block_in_range(block, '0', '9');
    uint64_t ends = ~digits & (digits << 1 | lister->after_digit);
    lister->after_digit = digits >> 63;
    if (!offsets && has_eight_in_a_row(digits))
        return false;
    if (offsets && digits == UINT64_MAX)
        return true;
    uint64_t separators = block_equal(block, (uint8_t)separator) & (ends | loose_places(separator));
    uint64_t others = ~(digits | separators);
    *lister->next_odd = (struct odd_block){bytes, ends, others, lister->count};
    lister->next_odd += others != 0;
    if (offsets)
        list_places(offsets + lister->count, offset, ends);
    else
        list_words(words + lister->count, bytes, ends);
    lister->count += count_bits(ends);
    return true;
}

ALWAYS_INLINE bool list_text(struct plain_text text, struct listing *listing, struct strip *strip,
                             uint16_t *offsets)
{
    struct lister lister = {.next_odd = listing->odd_blocks};
    uint64_t *words = strip->numbers;
    size_t offset = 0;
    for (; offset + BLOCK_NBYTES <= text.nbytes; offset += BLOCK_NBYTES) {
        prefetch_ahead(text.bytes + offset);
        if (!list_block(&lister, text.bytes + offset, offset, text.separator, words, offsets))
            return false;
    }
    memset(listing->last_block, ' ', sizeof listing->last_block);
    memcpy(listing->last_block, text.bytes + offset - KERNEL_LOOKBEHIND,
           KERNEL_LOOKBEHIND + text.nbytes - offset);
    bool fits = list_block(&lister, listing->last_block + KERNEL_LOOKBEHIND, offset, text.separator,
                           words, offsets);
    listing->nodd_blocks = (size_t)(lister.next_odd - listing->odd_blocks);
    strip->count = lister.count;
    return fits;
}

/* Each of these two loops needs all the registers. */
static __attribute__((noinline)) bool list_short(struct plain_text text, struct listing *listing,
                                                 struct strip *strip)
{
    return list_text(text, listing, strip, NULL);
}

static __attribute__((noinline)) void list_any(struct plain_text text, struct listing *listing,
                                               struct strip *strip)
{
    list_text(text, listing, strip, listing->ends);
}

/* Blanks may not stand for a separator. */
static inline uint64_t allowed_blanks(struct block block, uint64_t ends, char separator)
{
    uint64_t blanks = block_equal(block, ' ') | (separator == '\t' ? 0 : block_equal(block, '\t'));
    return blanks & (~ends | loose_places(separator));
}

/*
 * The first break after each line's last number. Adding the ends to the bytes that are not breaks
 * starts a carry that runs to the next break, and stops there:
 *
 *   text     1 2 _ n n 3 n      (_ is a blank, and n a line feed)
 *   ends     . . 1 . . . 1
 *   result   . . . 1 . . 1
 */
static inline uint64_t closing_breaks(uint64_t ends, uint64_t breaks, bool *line_has_number)
{
    uint64_t carried = 0;
    ends |= *line_has_number;
    *line_has_number = __builtin_add_overflow(~breaks, ends & ~breaks, &carried);
    return (carried | ends) & breaks;
}

/* Notes `step` line ends, whether there are so many or not. Returns those that are left. */
ALWAYS_INLINE uint64_t note_line_ends(uint32_t *out, struct odd_block block, uint64_t closing,
                                      int step)
{
#pragma GCC unroll 8
    for (int i = 0; i < step; i++, closing &= closing - 1)
        out[i] = (uint32_t)block.count + count_bits(block.ends & (closing ^ (closing - 1)));
    return closing;
}

static bool find_lines(const struct listing *listing, char separator, struct strip *strip)
{
    enum { FEW = 2, MANY = 6 };
    uint32_t *line_ends = strip->line_ends;
    uint64_t nbreaks = 0;
    size_t count = 0;
    bool line_has_number = false;
    for (size_t i = 0; i < listing->nodd_blocks; i++) {
        struct odd_block odd = listing->odd_blocks[i];
        struct block block = block_load(odd.bytes);
        uint64_t feeds = block_equal(block, '\n');
        uint64_t returns = odd.others == feeds ? 0 : block_equal(block, '\r');
        uint64_t rest = odd.others & ~(returns | feeds);
        if (rest && rest & ~allowed_blanks(block, odd.ends, separator))
            return false;
        nbreaks += count_bits(returns | (feeds & ~(returns << 1 | (odd.bytes[-1] == '\r'))));

        line_has_number |= odd.count != count;
        count = odd.count + count_bits(odd.ends);
        uint64_t closing = closing_breaks(odd.ends, returns | feeds, &line_has_number);
        uint32_t *out = line_ends;
        line_ends += count_bits(closing);
        for (closing = note_line_ends(out, odd, closing, FEW); closing; out += MANY)
            closing = note_line_ends(out + FEW, odd, closing, MANY);
    }
    strip->nlines = (size_t)(line_ends - strip->line_ends);
    strip->nbreaks = nbreaks;
    return true;
}

static bool scan(struct plain_text text, const struct fold *fold, struct strip *strip)
{
    struct listing listing;
    if (list_short(text, &listing, strip) && convert_words(strip->numbers, strip->count))
        return find_lines(&listing, text.separator, strip);
    list_any(text, &listing, strip);
    return find_lines(&listing, text.separator, strip) &&
           convert_any(text.bytes, listing.ends, strip->count, fold, strip->numbers);
}

#endif
