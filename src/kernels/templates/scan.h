/*
 * Text to numbers, with no branch per number. A number's end is the byte just after it, so a pair
 * of bytes has at most one. The first pass computes 16 bits for every pair, and keeps those of the
 * pairs that have an end: the number itself where nearly all are small, and else the end's offset,
 * from which numbers.h goes on. Only the blocks that hold more than digits and separators are read
 * again, by lines.h.
 */
#ifndef KERNELS_TEMPLATES_SCAN_H
#define KERNELS_TEMPLATES_SCAN_H

#include "kernels/templates/lines.h"
#include "kernels/templates/numbers.h"

_Static_assert(STRIP_NBYTES + 2 * BLOCK_NBYTES <= UINT16_MAX, "offsets in a strip have 16 bits");

/* A small number has four digits at most. Among them, a few outliers are converted one by one. */
enum { SMALL_NDIGITS = 4, FIRST_OUTLIERS = 3, NBYTES_PER_OUTLIER = 256 };

struct outlier {
    size_t index, offset;
};

struct listing {
    uint16_t entries[STRIP_NBYTES / 2 + KERNEL_SLACK];
    struct odd_block odd_blocks[STRIP_NBYTES / BLOCK_NBYTES + 1];
    struct outlier outliers[FIRST_OUTLIERS + STRIP_NBYTES / NBYTES_PER_OUTLIER];
    size_t noutliers;
    char last_block[KERNEL_LOOKBEHIND + BLOCK_NBYTES]; /* padded with blanks */
};

struct progress {
    struct odd_block *next_odd;
    size_t count;
    uint64_t digits, twos; /* of the block before; a two is a digit after a digit */
};

/* ~0 for the pairs whose first byte is a digit. If such a pair has an end, it is the second byte.
 */
static inline lanes16 late_pairs(const char *at)
{
    return (lanes16)((lanes16)((signed8)(load8(at) ^ '0') > 9) << 8 == 0);
}

static inline lanes16 pair_offsets(const char *at, size_t offset)
{
    lanes16 firsts = {0};
    for (int i = 0; i < VECTOR_NBYTES / 2; i++)
        firsts[i] = (uint16_t)(2 * i);
    return firsts + (uint16_t)offset - late_pairs(at);
}

/*
 * For each pair, the small number that ends in it, if one does.
 *
 *   text   "7 |12|3 "   the last pair is late, so low is "23" and high is " 1"
 *   low    2 3   has no gap, so high counts
 *   high   0 1   a gap clears itself and the byte before it
 */
static inline lanes16 pair_values(const char *at)
{
    lanes8 late = (lanes8)late_pairs(at);
    lanes8 low = choose(late, load8(at - 1), load8(at - 2)) ^ '0';
    lanes8 high = choose(late, load8(at - 3), load8(at - 4)) ^ '0';
    lanes16 low_gaps = (lanes16)((signed8)low > 9);
    lanes16 high_gaps = (lanes16)((signed8)high > 9);
    lanes16 hundreds = join_pairs(high & ~(lanes8)(high_gaps | high_gaps >> 8));
    return join_pairs(low & ~(lanes8)low_gaps) + (hundreds & (lanes16)(low_gaps == 0)) * 100;
}

/* A mask moved along, so that each byte sees the bit of the byte so many places before it. */
static inline uint64_t delayed(uint64_t mask, uint64_t mask_before, int distance)
{
    return mask << distance | mask_before >> (64 - distance);
}

/* Takes the fifth digit of each outlier. False if there are too many. */
static bool note_outliers(struct listing *listing, uint64_t fifths, uint64_t ends, size_t count,
                          size_t offset)
{
    for (; fifths; fifths &= fifths - 1) {
        if (listing->noutliers == FIRST_OUTLIERS + offset / NBYTES_PER_OUTLIER)
            return false;
        listing->outliers[listing->noutliers++] =
            (struct outlier){count + count_bits(ends & (fifths ^ (fifths - 1))),
                             offset + lowest_bit(fifths) - SMALL_NDIGITS};
    }
    return true;
}

ALWAYS_INLINE bool list_block(struct listing *listing, struct progress *progress, const char *bytes,
                              size_t offset, char separator, bool small)
{
    struct block block = block_load(bytes);
    uint64_t digits = block_in_range(block, '0', '9');
    uint64_t after_digit = delayed(digits, progress->digits, 1);
    uint64_t ends = ~digits & after_digit;
    uint64_t twos = digits & after_digit;
    uint64_t fives = twos & delayed(twos, progress->twos, 2) & delayed(digits, progress->digits, 4);
    if (small && __builtin_expect(fives != 0, 0) &&
        (digits == UINT64_MAX ||
         !note_outliers(listing, fives & ~delayed(digits, progress->digits, 5), ends,
                        progress->count, offset)))
        return false;
    progress->digits = digits;
    progress->twos = twos;
    if (!small && digits == UINT64_MAX)
        return true;

    uint64_t separators = block_equal(block, (uint8_t)separator) & (ends | loose_places(separator));
    uint64_t others = ~(digits | separators);
    *progress->next_odd = (struct odd_block){bytes, ends, others, progress->count};
    progress->next_odd += others != 0;

    lanes16 pairs[BLOCK_NVECTORS];
#pragma GCC unroll 4
    for (size_t i = 0; i < BLOCK_NBYTES; i += VECTOR_NBYTES)
        pairs[i / VECTOR_NBYTES] =
            small ? pair_values(bytes + i) : pair_offsets(bytes + i, offset + i);
    pack_pairs(listing->entries + progress->count, pairs, ends);
    progress->count += count_bits(ends);
    return true;
}

/* Its result has no odd block to go on with if the numbers are not small after all. */
ALWAYS_INLINE struct progress list_text(struct plain_text text, struct listing *listing, bool small)
{
    struct progress progress = {.next_odd = listing->odd_blocks};
    size_t offset = 0;
    for (; offset + BLOCK_NBYTES <= text.nbytes; offset += BLOCK_NBYTES) {
        prefetch_ahead(text.bytes + offset);
        if (!list_block(listing, &progress, text.bytes + offset, offset, text.separator, small))
            return (struct progress){0};
        if (!small && progress.digits == UINT64_MAX)
            offset += span_digit_blocks(text.bytes + offset + BLOCK_NBYTES,
                                        text.nbytes - offset - BLOCK_NBYTES);
    }
    char *last = listing->last_block + KERNEL_LOOKBEHIND;
    memset(last, ' ', BLOCK_NBYTES);
    memcpy(listing->last_block, text.bytes + offset - KERNEL_LOOKBEHIND,
           KERNEL_LOOKBEHIND + text.nbytes - offset);
    return list_block(listing, &progress, last, offset, text.separator, small)
               ? progress
               : (struct progress){0};
}

/* Each of these loops needs all the registers, and blanks are worth a loop of their own. */
static __attribute__((noinline)) struct progress list_small(struct plain_text text,
                                                            struct listing *listing)
{
    listing->noutliers = 0;
    if (text.separator == ' ')
        return list_text((struct plain_text){text.bytes, text.nbytes, ' '}, listing, true);
    return list_text(text, listing, true);
}

static __attribute__((noinline)) struct progress list_ends(struct plain_text text,
                                                           struct listing *listing)
{
    if (text.separator == ' ')
        return list_text((struct plain_text){text.bytes, text.nbytes, ' '}, listing, false);
    return list_text(text, listing, false);
}

static bool convert_small(struct plain_text text, const struct listing *listing, size_t count,
                          const struct fold *fold, uint64_t *numbers)
{
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i += VECTOR_NWORDS)
        store64(numbers + i, widen16(listing->entries + i));
    for (size_t i = 0; i < listing->noutliers; i++) {
        struct outlier outlier = listing->outliers[i];
        const char *digits = text.bytes + outlier.offset;
        size_t ndigits = span_digits_scalar(digits, text.nbytes - outlier.offset);
        if (!fold_number(fold, fold_digits, digits, ndigits, &numbers[outlier.index]))
            return false;
    }
    return true;
}

static bool scan(struct plain_text text, const struct fold *fold, struct strip *strip)
{
    struct listing listing;
    struct progress listed = list_small(text, &listing);
    bool small = listed.next_odd;
    if (!small)
        listed = list_ends(text, &listing);
    strip->count = listed.count;
    return find_lines(listing.odd_blocks, listed.next_odd, text.separator, strip) &&
           (small ? convert_small(text, &listing, listed.count, fold, strip->numbers)
                  : convert_any(text.bytes, listing.entries, listed.count, fold, strip->numbers));
}

#endif
