/* From where numbers end to their values, a vector of numbers and a word of digits at a time. */
#ifndef KERNELS_TEMPLATES_NUMBERS_H
#define KERNELS_TEMPLATES_NUMBERS_H

#include "kernels/templates/digits.h"

/* Up to this length, numbers are folded side by side. */
enum { MIDDLING_NBYTES = 160 };

/*
 * The digits that end each word, units first. *inside has the top bit of each word set
 * where its number reaches this far, and is updated for the word before it in the text.
 *
 *   reversed   '3' '2' '1' ' ' '9' ' ' '4' '4'      for the text "44 9 123"
 *   gaps       00  00  00  ff  00  ff  00  00
 *   gaps - 1   ff  ff  ff  fe  00  ff  00  00       the borrow marks all below the first gap
 */
static inline lanes8 digits_before(lanes8 words, lanes64 *inside)
{
    lanes8 values = reverse_words(words) ^ '0';
    lanes64 gaps = (lanes64)((signed8)values > 9);
    *inside = (gaps - 1) & ~gaps & spread_signs(*inside);
    return values & (lanes8)*inside;
}

static inline lanes64 group_before(lanes8 words, lanes64 *inside)
{
    return join_digits(digits_before(words, inside));
}

static inline lanes64 times(lanes64 values, uint64_t factor)
{
    return multiply32(values, every_word(factor));
}

/* 10^16 is 5^3 times 5^13 times 2^16, and the first product is small if the result fits. */
static inline lanes64 times_1e16(lanes64 values)
{
    return times(times(values, 125), 1220703125) << 16;
}

/* 2^64 is 1844 67440737 09551616. */
enum { THIRD_GROUP_OF_LIMIT = 1844 };

/* Converts a vector of numbers, and returns a bit for each that is too long to be done here. */
ALWAYS_INLINE unsigned convert_vector(const char *text, const uint16_t *ends, uint64_t *numbers)
{
    lanes64 inside = every_word(UINT64_MAX);
    struct word_pairs near = gather_pairs(text - 16, ends);
    lanes64 values = group_before(near.second, &inside);
    if (word_signs(inside) == 0) {
        store64(numbers, values);
        return 0;
    }
    values += times(group_before(near.first, &inside), 100000000);
    lanes64 third = group_before(gather_pairs(text - 32, ends).second, &inside);
    store64(numbers, values + times_1e16(third));
    return word_signs(inside | (THIRD_GROUP_OF_LIMIT - 1 - third));
}

/* The last 24 digits of each of a vector of numbers. */
struct digit_words {
    lanes8 low, middle, high;
    lanes64 inside;
};

ALWAYS_INLINE struct digit_words gather_digits(const char *text, const uint16_t *ends)
{
    struct digit_words digits = {.inside = every_word(UINT64_MAX)};
    struct word_pairs near = gather_pairs(text - 16, ends);
    digits.low = digits_before(near.second, &digits.inside);
    digits.middle = digits_before(near.first, &digits.inside);
    digits.high = digits_before(gather_pairs(text - 32, ends).second, &digits.inside);
    return digits;
}

/*
 * Where numbers fill their words, the steps of one vector wait long for each other. So the next is
 * gathered while this one is joined. Returns how many were done before any that is too long.
 */
static __attribute__((noinline)) size_t convert_overlapped(const char *text, const uint16_t *ends,
                                                           size_t count, uint64_t *numbers)
{
    struct digit_words digits = gather_digits(text, ends);
    if (!any_above(digits.middle, 0))
        return 0;
    size_t done = 0;
#pragma GCC unroll 2
    for (; done + 2 * VECTOR_NWORDS <= count; done += VECTOR_NWORDS) {
        lanes64 third = join_digits(digits.high);
        lanes64 second = join_digits(digits.middle);
        lanes64 first = join_digits(digits.low);
        lanes64 inside = digits.inside;
        digits = gather_digits(text, ends + done + VECTOR_NWORDS);
        store64(numbers + done, first + times(second, 100000000) + times_1e16(third));
        if (word_signs(inside | (THIRD_GROUP_OF_LIMIT - 1 - third)))
            break;
    }
    return done;
}

/* Gives stand-ins to those of a vector that are surely large, yet middling. Returns their bits. */
static __attribute__((noinline)) unsigned fold_vector(const char *text, const uint16_t *ends,
                                                      const struct fold *fold, uint64_t *numbers)
{
    const uint64_t *weight = &fold->weights[FOLD_BLOCK_GROUPS];
    size_t reach = smaller(MIDDLING_NBYTES, (size_t)ends[0] + KERNEL_LOOKBEHIND);
    lanes64 inside = every_word(UINT64_MAX);
    lanes64 sums = {0};
    lanes64 large = {0}; /* in the top bits */
    for (size_t back = 16; back <= reach && word_signs(inside); back += 16, weight -= 2) {
        struct word_pairs words = gather_pairs(text - back, ends);
        lanes64 low = group_before(words.second, &inside);
        lanes64 high = group_before(words.first, &inside);
        sums += times(low, weight[0]) + times(high, weight[-1]);
        if (back > 16)
            large |= ((back == 32 ? THIRD_GROUP_OF_LIMIT : 0U) - low) | -high;
    }
    uint64_t residues[VECTOR_NWORDS];
    store64(residues, sums);
    for (size_t i = 0; i < VECTOR_NWORDS; i++)
        residues[i] = fold->zero + remainder_by(fold->modulus, residues[i]);
    unsigned done = word_signs(large & ~inside);
    for (size_t i = 0; i < VECTOR_NWORDS; i++)
        numbers[i] ^= (numbers[i] ^ residues[i]) & -(uint64_t)(done >> i & 1);
    return done;
}

static bool convert_long(const char *text, const uint16_t *ends, size_t i, const struct fold *fold,
                         uint64_t *numbers)
{
    const char *start = i ? text + ends[i - 1] : text;
    while (!is_digit(*start))
        start++;
    return fold_number(fold, fold_digits, start, (size_t)(text + ends[i] - start), &numbers[i]);
}

/* False if a number needs a fold and there is none. */
static bool convert_any(const char *text, uint16_t *ends, size_t count, const struct fold *fold,
                        uint64_t *numbers)
{
    for (size_t i = 0; i < VECTOR_NWORDS && count > 0; i++)
        ends[count + i] = ends[count - 1];
    size_t ndone = count > 0 ? convert_overlapped(text, ends, count, numbers) : 0;
    for (size_t i = ndone; i < count; i += VECTOR_NWORDS) {
        /* A loop without calls keeps its constants in registers. */
        unsigned long_ones = 0;
        while (!(long_ones = convert_vector(text, ends + i, numbers + i)) &&
               i + VECTOR_NWORDS < count)
            i += VECTOR_NWORDS;
        if (long_ones && fold->modulus.value && !fold_is_wide(fold) &&
            ends[i + VECTOR_NWORDS - 1] - ends[i] < (VECTOR_NWORDS - 1) * MIDDLING_NBYTES)
            long_ones &= ~fold_vector(text, ends + i, fold, numbers + i);
        for (; long_ones; long_ones &= long_ones - 1) {
            size_t which = i + lowest_bit(long_ones);
            if (which < count && !convert_long(text, ends, which, fold, numbers))
                return false;
        }
    }
    return true;
}

#endif
