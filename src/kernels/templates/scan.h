/*
 * Text to numbers, with no branch per number. A number's end is the byte just after it, so a pair
 * of bytes has at most one. The first pass computes 16 bits for every pair, and keeps those of the
 * pairs that have an end: the number itself where nearly all are small, and else the end's offset,
 * from which numbers.h goes on. Only the blocks that hold more than digits and separators are read
 * again, by lines.h. Numbers that all fit their 16 bits may stay narrow, for narrow.h.
 */
#ifndef KERNELS_TEMPLATES_SCAN_H
#define KERNELS_TEMPLATES_SCAN_H

#include "kernels/templates/lines.h"
#include "kernels/templates/narrow.h"
#include "kernels/templates/numbers.h"

_Static_assert(STRIP_NBYTES + 2 * BLOCK_NBYTES <= UINT16_MAX, "offsets in a strip have 16 bits");

/* A small number has four digits at most. Among them, a few outliers are converted one by one. */
enum { SMALL_NDIGITS = 4, FIRST_OUTLIERS = 3, NBYTES_PER_OUTLIER = 256 };

/* What is listed. Tiny numbers have two digits at most, and small ones can go on from them. */
enum entry_kind { TINY_VALUES, SMALL_VALUES, END_OFFSETS };

struct outlier {
    size_t index, offset;
};

struct listing {
    struct odd_block odd_blocks[STRIP_NBYTES / BLOCK_NBYTES + 1];
    struct outlier outliers[FIRST_OUTLIERS + STRIP_NBYTES / NBYTES_PER_OUTLIER];
    size_t noutliers;
    char last_block[KERNEL_LOOKBEHIND + BLOCK_NBYTES]; /* padded with blanks */
};

struct progress {
    struct odd_block *next_odd;
    uint16_t *entries;
    size_t offset, count;
    uint64_t digits, twos; /* of the block before; a two is a digit after a digit */
};

/*
 * ~0 for the pairs whose first byte is a digit. If such a pair has an end, it is the second byte.
 * The first is loaded as a lane's top half, and the digits are moved to the top of its range.
 */
static inline lanes16 late_pairs(const char *at)
{
    return (lanes16)((signed16)(load8(at - 1) + (INT8_MAX - '9')) >= (INT8_MAX - 9) << 8);
}

static inline lanes16 pair_offsets(const char *at, size_t in_block, size_t block_offset)
{
    lanes16 firsts = {0};
    for (int i = 0; i < VECTOR_NBYTES / 2; i++)
        firsts[i] = (uint16_t)(in_block + 2 * (size_t)i);
    return firsts - late_pairs(at) + (uint16_t)block_offset;
}

/*
 * For each pair, the small number that ends in it, if one does.
 *
 *   text   "7 |12|3 "   the last pair is late, so low is "23" and high is " 1"
 *   low    2 3   has no gap, so high counts
 *   high   0 1   a gap clears itself and the byte before it
 */
ALWAYS_INLINE lanes16 pair_values(const char *at, enum entry_kind kind)
{
    lanes8 late = (lanes8)late_pairs(at);
    lanes8 low = choose(late, load8(at - 1), load8(at - 2)) ^ '0';
    lanes8 high = choose(late, load8(at - 3), load8(at - 4)) ^ '0';
    lanes16 low_gaps = (lanes16)((signed8)low > 9);
    lanes16 high_gaps = (lanes16)((signed8)high > 9);
    lanes16 units = join_pairs(low & ~(lanes8)low_gaps);
    lanes16 hundreds = join_pairs(high & ~(lanes8)(high_gaps | high_gaps >> 8));
    return kind == TINY_VALUES ? units : units + hundreds * ((lanes16)(low_gaps == 0) & 100);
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
                              char separator, enum entry_kind kind)
{
    const size_t offset = progress->offset;
    struct block block = block_load(bytes);
    uint64_t digits = block_in_range(block, '0', '9');
    uint64_t after_digit = delayed(digits, progress->digits, 1);
    uint64_t ends = ~digits & after_digit;
    uint64_t twos = digits & after_digit;
    uint64_t fives = twos & delayed(twos, progress->twos, 2) & delayed(digits, progress->digits, 4);
    if (kind == TINY_VALUES && twos & delayed(twos, progress->twos, 1))
        return false;
    if (kind == SMALL_VALUES && __builtin_expect(fives != 0, 0) &&
        (digits == UINT64_MAX ||
         !note_outliers(listing, fives & ~delayed(digits, progress->digits, 5), ends,
                        progress->count, offset)))
        return false;
    progress->digits = digits;
    progress->twos = twos;
    progress->offset += BLOCK_NBYTES;
    if (kind == END_OFFSETS && digits == UINT64_MAX)
        return true;

    uint64_t separators = block_equal(block, (uint8_t)separator) & (ends | loose_places(separator));
    uint64_t others = ~(digits | separators);
    *progress->next_odd = (struct odd_block){bytes, ends, others, progress->count};
    progress->next_odd += others != 0;

    lanes16 pairs[BLOCK_NVECTORS];
#pragma GCC unroll 4
    for (size_t i = 0; i < BLOCK_NBYTES; i += VECTOR_NBYTES)
        pairs[i / VECTOR_NBYTES] =
            kind == END_OFFSETS ? pair_offsets(bytes + i, i, offset) : pair_values(bytes + i, kind);
    pack_pairs(progress->entries + progress->count, pairs, ends);
    progress->count += count_bits(ends);
    return true;
}

/* Goes on to the text's end, or returns false at a block whose numbers are too long. */
ALWAYS_INLINE bool list_blocks(struct plain_text text, struct listing *listing,
                               struct progress *progress, enum entry_kind kind)
{
    while (progress->offset + BLOCK_NBYTES <= text.nbytes) {
        prefetch_ahead(text.bytes + progress->offset);
        if (!list_block(listing, progress, text.bytes + progress->offset, text.separator, kind))
            return false;
        if (kind == END_OFFSETS && progress->digits == UINT64_MAX)
            progress->offset +=
                span_digit_blocks(text.bytes + progress->offset, text.nbytes - progress->offset);
    }
    char *last = listing->last_block + KERNEL_LOOKBEHIND;
    memset(last, ' ', BLOCK_NBYTES);
    memcpy(listing->last_block, text.bytes + progress->offset - KERNEL_LOOKBEHIND,
           KERNEL_LOOKBEHIND + text.nbytes - progress->offset);
    return list_block(listing, progress, last, text.separator, kind);
}

/* A copy of the progress can stay in registers, and blanks are worth a loop of their own. */
ALWAYS_INLINE bool list_text(struct plain_text text, struct listing *listing,
                             struct progress *progress, enum entry_kind kind)
{
    struct progress copy = *progress;
    bool is_done =
        text.separator == ' '
            ? list_blocks((struct plain_text){text.bytes, text.nbytes, ' '}, listing, &copy, kind)
            : list_blocks(text, listing, &copy, kind);
    *progress = copy;
    return is_done;
}

/* Each of these loops needs all the registers. */
static __attribute__((noinline)) bool list_tiny(struct plain_text text, struct listing *listing,
                                                struct progress *progress)
{
    return list_text(text, listing, progress, TINY_VALUES);
}

static __attribute__((noinline)) bool list_small(struct plain_text text, struct listing *listing,
                                                 struct progress *progress)
{
    return list_text(text, listing, progress, SMALL_VALUES);
}

static __attribute__((noinline)) bool list_ends(struct plain_text text, struct listing *listing,
                                                struct progress *progress)
{
    return list_text(text, listing, progress, END_OFFSETS);
}

/* Puts the outliers in their places. The first that needs more than 16 bits widens the strip. */
static bool convert_small(struct plain_text text, const struct listing *listing, uint16_t *entries,
                          const struct fold *fold, struct strip *strip)
{
    strip->is_narrow = strip->may_be_narrow;
    if (!strip->is_narrow)
        widen(strip->numbers, entries, strip->count);
    for (size_t i = 0; i < listing->noutliers; i++) {
        struct outlier outlier = listing->outliers[i];
        const char *digits = text.bytes + outlier.offset;
        size_t ndigits = span_digits_scalar(digits, text.nbytes - outlier.offset);
        uint64_t number = 0;
        if (!fold_number(fold, fold_digits, digits, ndigits, &number))
            return false;
        if (strip->is_narrow && number > UINT16_MAX) {
            widen(strip->numbers, entries, strip->count);
            strip->is_narrow = false;
        }
        if (strip->is_narrow)
            entries[outlier.index] = (uint16_t)number;
        else
            strip->numbers[outlier.index] = number;
    }
    return true;
}

static bool scan(struct plain_text text, const struct fold *fold, struct strip *strip)
{
    uint16_t entries[STRIP_NBYTES / 2 + KERNEL_SLACK];
    struct listing listing;
    listing.noutliers = 0;
    struct progress listed = {.next_odd = listing.odd_blocks,
                              .entries = strip->may_be_narrow ? (void *)strip->numbers : entries};
    bool small = list_tiny(text, &listing, &listed) || list_small(text, &listing, &listed);
    if (!small) {
        listed = (struct progress){.next_odd = listing.odd_blocks, .entries = entries};
        list_ends(text, &listing, &listed);
    }
    strip->count = listed.count;
    strip->is_narrow = false;
    return find_lines(listing.odd_blocks, listed.next_odd, text.separator, strip) &&
           (small ? convert_small(text, &listing, listed.entries, fold, strip)
                  : convert_any(text.bytes, entries, listed.count, fold, strip->numbers));
}

#endif
