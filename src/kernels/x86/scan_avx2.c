/*
 * Text to numbers in two passes, neither with a branch per number. The first turns 64 bytes at a
 * time into bit masks, and lists where numbers and lines end. The second converts four numbers at
 * a time from the words that precede their ends. Text whose numbers all have one or two digits
 * needs only the first pass, which then lists the numbers themselves.
 */
#include "kernels/x86/old_avx2.h"

#include "base/arithmetic.h"
#include "base/decimal.h"

/* For each 8-bit mask, a shuffle that packs the chosen lanes: four bytes at most, or pairs. */
#define LANE(w, i) ((w) == 8 ? (i) : 0x0100 + 0x0202 * (i))
#define PACK_1(w, rest) (rest), ((rest) << (w) | LANE(w, 0))
#define PACK_2(w, rest) PACK_1(w, rest), PACK_1(w, (rest) << (w) | LANE(w, 1))
#define PACK_3(w, rest) PACK_2(w, rest), PACK_2(w, (rest) << (w) | LANE(w, 2))
#define PACK_4(w, rest) PACK_3(w, rest), PACK_3(w, (rest) << (w) | LANE(w, 3))
#define PACK_5(w, rest) PACK_4(w, rest), PACK_4(w, (rest) << (w) | LANE(w, 4))
#define PACK_6(w, rest) PACK_5(w, rest), PACK_5(w, (rest) << (w) | LANE(w, 5))
#define PACK_7(w, rest) PACK_6(w, rest), PACK_6(w, (rest) << (w) | LANE(w, 6))
#define PACK_8(w, rest) PACK_7(w, rest), PACK_7(w, (rest) << (w) | LANE(w, 7))
static const uint32_t pack_bytes[256] = {PACK_8(8, 0U)};
static const uint128 pack_pairs[256] = {PACK_8(16, (uint128)0)};

_Static_assert(STRIP_NBYTES + 128 <= UINT16_MAX, "offsets in a strip have 16 bits");

enum { MIDDLING_WORDS = 20 };

/* One bit per byte of a 64-byte block. */
struct masks {
    uint64_t digits, blanks, separators, returns, feeds;
};

/* The first pass's progress. The last three carry a bit from one block into the next. */
struct marks {
    uint16_t *number_ends;
    uint32_t *line_ends;
    uint64_t *tiny_numbers;
    size_t count, nlines;
    uint64_t nbreaks, misfits;
    uint64_t after_digit, after_return, line_has_number;
};

static inline uint64_t block_bits(__m256i low, __m256i high)
{
    return top_bits(low) | (uint64_t)top_bits(high) << 32;
}

static inline __m256i are_digits(__m256i bytes)
{
    return _mm256_cmpgt_epi8(bytes_of(-128 + 10), bytes ^ bytes_of('0' ^ 0x80));
}

static inline __m256i are_blanks(__m256i bytes)
{
    const __m256i blanks = BYTE_TABLE(' ', 0, 0, 0, 0, 0, 0, 0, 0, '\t', 0, 0, 0, 0, 0, 0);
    return _mm256_cmpeq_epi8(look_up(blanks, bytes), bytes);
}

/* Each 16 bits become 8, one per pair. No two ones are neighbours, so the products never carry. */
static inline uint64_t pairs_with_ends(uint64_t ends)
{
    uint64_t ones = ends * 3 & 0xaaaaaaaaaaaaaaaa;
    uint64_t twos = ones * 3 & 0xcccccccccccccccc;
    uint64_t fours = twos * 5 & 0xf0f0f0f0f0f0f0f0;
    return fours * 17 >> 8;
}

/* Writes all eight lanes, which costs less than a mispredicted loop. */
static inline uint16_t *pack_places(uint16_t *out, __m128i places, uint8_t chosen)
{
    _mm_storeu_si128((void *)out,
                     _mm_shuffle_epi8(places, _mm_load_si128((const void *)&pack_pairs[chosen])));
    return out + count_bits(chosen);
}

static inline void note_number_ends(struct marks *marks, const char *block, uint32_t offset,
                                    uint64_t ends)
{
    uint16_t *out = marks->number_ends + marks->count;
    marks->count += count_bits(ends);
    /* A pair of bytes has at most one end: its second byte if the first is a digit. */
    uint64_t pairs = pairs_with_ends(ends);
    __m256i firsts = _mm256_setr_epi16(0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
    firsts = _mm256_add_epi16(firsts, _mm256_set1_epi16((short)offset));
    for (size_t half = 0; half < 2; half++, pairs >>= 32) {
        __m256i places = firsts | (are_digits(load(block + 32 * half)) & _mm256_set1_epi16(1));
        out = pack_places(out, _mm256_castsi256_si128(places), (uint8_t)pairs);
        out = pack_places(out, _mm256_extracti128_si256(places, 1), (uint8_t)(pairs >> 16));
        firsts = _mm256_add_epi16(firsts, _mm256_set1_epi16(32));
    }
}

/* For each of 32 places, the value of the two bytes before it. Notes any third digit in a row. */
static inline __m256i tiny_values(struct marks *marks, const char *at)
{
    const __m256i times_ten = BYTE_TABLE(0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 0, 0, 0, 0, 0, 0);
    __m256i ones = load(at - 1);
    __m256i tens = load(at - 2);
    marks->misfits |= top_bits(are_digits(load(at)) & are_digits(ones) & are_digits(tens));
    return _mm256_add_epi8(low_nibbles(ones), look_up(times_ten, tens) & are_digits(tens));
}

static inline void note_tiny_numbers(struct marks *marks, const char *block, uint64_t ends)
{
    uint8_t values[64];
    store(values, tiny_values(marks, block));
    store(values + 32, tiny_values(marks, block + 32));
    uint64_t *out = marks->tiny_numbers + marks->count;
    marks->count += count_bits(ends);
    for (int i = 0; i < 8; i++, ends >>= 8) {
        __m128i four = _mm_shuffle_epi8(_mm_loadl_epi64((const void *)(values + 8 * i)),
                                        _mm_cvtsi32_si128((int)pack_bytes[ends & 255]));
        store(out, _mm256_cvtepu8_epi64(four));
        out += count_bits(ends & 255);
    }
}

static inline void note_line_ends(struct marks *marks, uint64_t number_ends, uint64_t line_ends,
                                  int step)
{
    uint32_t *out = marks->line_ends + marks->nlines;
    marks->nlines += count_bits(line_ends);
    do {
        for (int i = 0; i < step; i++, line_ends = _blsr_u64(line_ends))
            *out++ = (uint32_t)marks->count + count_bits(number_ends & _blsmsk_u64(line_ends));
    } while (line_ends);
}

/* For a block with only digits and blanks, as most are in long lines. Returns where numbers end. */
static inline uint64_t mark_blanks(struct marks *marks, uint64_t digits)
{
    uint64_t ends = ~digits & (digits << 1 | marks->after_digit);
    marks->line_has_number |= digits != 0;
    marks->after_digit = digits >> 63;
    marks->after_return = 0;
    return ends;
}

/* The same for any block. */
static inline uint64_t mark_gaps(struct marks *marks, struct masks is, bool separated, bool tiny)
{
    uint64_t breaks = is.returns | is.feeds;
    uint64_t ends = ~is.digits & (is.digits << 1 | marks->after_digit);
    marks->misfits |= ~(is.digits | is.blanks | is.separators | breaks);
    if (separated)
        marks->misfits |= (is.separators & ~ends) | (is.blanks & ~is.separators & ends);
    marks->nbreaks +=
        count_bits(is.returns | (is.feeds & ~(is.returns << 1 | marks->after_return)));

    /* A carry that starts at any digit runs to the line's first break, and stops there. */
    uint64_t carried = 0;
    marks->line_has_number =
        __builtin_add_overflow(~breaks, is.digits | marks->line_has_number, &carried);
    note_line_ends(marks, ends, carried & breaks, tiny ? 4 : 2);
    marks->after_digit = is.digits >> 63;
    marks->after_return = is.returns >> 63;
    return ends;
}

static inline __attribute__((always_inline)) void
mark_block(struct marks *marks, const char *block, size_t offset, char separator, bool tiny)
{
    __m256i low = load(block);
    __m256i high = load(block + 32);
    struct masks is = {.digits = block_bits(are_digits(low), are_digits(high))};
    if (!tiny && is.digits == UINT64_MAX && marks->after_digit)
        return;
    is.blanks = block_bits(are_blanks(low), are_blanks(high));
    uint64_t ends = 0;
    if (!tiny && separator == ' ' && (is.digits | is.blanks) == UINT64_MAX) {
        ends = mark_blanks(marks, is.digits);
    } else {
        is.returns = block_bits(equal_bytes(low, '\r'), equal_bytes(high, '\r'));
        is.feeds = block_bits(equal_bytes(low, '\n'), equal_bytes(high, '\n'));
        if (separator != ' ')
            is.separators = block_bits(equal_bytes(low, separator), equal_bytes(high, separator));
        ends = mark_gaps(marks, is, separator != ' ', tiny);
    }
    if (tiny)
        note_tiny_numbers(marks, block, ends);
    else
        note_number_ends(marks, block, (uint32_t)offset, ends);
}

static inline __attribute__((always_inline)) bool
mark_text(struct plain_text text, struct marks marks, struct strip *strip, bool tiny)
{
    size_t offset = 0;
    for (; offset + 64 <= text.nbytes; offset += 64) {
        prefetch_ahead(text.bytes + offset, 4096);
        mark_block(&marks, text.bytes + offset, offset, text.separator, tiny);
        if (tiny && marks.misfits)
            return false;
    }
    char last[2 + 64];
    memset(last, ' ', sizeof last);
    memcpy(last, text.bytes + offset - 2, text.nbytes - offset + 2);
    mark_block(&marks, last + 2, offset, text.separator, tiny);

    strip->count = marks.count;
    strip->nlines = marks.nlines;
    strip->nbreaks = marks.nbreaks;
    return marks.misfits == 0;
}

/* Each of these two loops needs all the registers. */
static __attribute__((noinline)) bool
list_tiny_numbers(struct plain_text text, const struct marks *start, struct strip *strip)
{
    return mark_text(text, *start, strip, true);
}

static __attribute__((noinline)) bool list_ends(struct plain_text text, const struct marks *start,
                                                struct strip *strip)
{
    if (text.separator == ' ')
        return mark_text((struct plain_text){text.bytes, text.nbytes, ' '}, *start, strip, false);
    return mark_text(text, *start, strip, false);
}

static inline __m256i word_at(const char *bytes)
{
    return _mm256_set1_epi64x((long long)load_word(bytes));
}

/* The 8 bytes that precede each of four offsets. */
static inline __m256i words_before(const char *text, const uint16_t *ends)
{
    text -= 8;
    return _mm256_blend_epi32(
        _mm256_blend_epi32(word_at(text + ends[0]), word_at(text + ends[1]), 0x0c),
        _mm256_blend_epi32(word_at(text + ends[2]), word_at(text + ends[3]), 0xc0), 0xf0);
}

/*
 * The value of the digits that end each word. *inside has a word of ones where the number reaches
 * back into this word, and is updated for the word before it.
 */
static inline __m256i trailing_value(__m256i words, __m256i *inside)
{
    /* With the last digit first, subtracting 1 marks all that comes before the first gap. */
    const __m256i reversal = BYTE_TABLE(7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8);
    __m256i values = digit_values(_mm256_shuffle_epi8(words, reversal));
    __m256i gaps = _mm256_cmpgt_epi8(values, bytes_of(9));
    values &= _mm256_andnot_si256(gaps, _mm256_add_epi64(gaps, bytes_of(-1))) & *inside;
    *inside &= _mm256_cmpeq_epi64(gaps, _mm256_setzero_si256());

    __m256i pairs = _mm256_maddubs_epi16(values, _mm256_set1_epi16(10 << 8 | 1));
    __m256i fours = _mm256_madd_epi16(pairs, _mm256_set1_epi32(100 << 16 | 1));
    const __m256i side_by_side =
        BYTE_TABLE(0, 1, 4, 5, -1, -1, -1, -1, 8, 9, 12, 13, -1, -1, -1, -1);
    return _mm256_madd_epi16(_mm256_shuffle_epi8(fours, side_by_side),
                             _mm256_set1_epi32(10000 << 16 | 1));
}

/* The values must be below 2^32. */
static inline __m256i times(__m256i values, uint32_t factor)
{
    return _mm256_mul_epu32(values, _mm256_set1_epi64x(factor));
}

/* 10^16 is 5^3 times 5^13 times 2^16, and the first product is small if the result fits. */
static inline __m256i times_1e16(__m256i values)
{
    return _mm256_slli_epi64(times(times(values, 125), 1220703125), 16);
}

static inline unsigned lane_bits(__m256i words)
{
    return (unsigned)_mm256_movemask_pd(_mm256_castsi256_pd(words));
}

/* Converts four numbers, and returns a bit for each that is too long to be done here. */
static inline unsigned convert_four(const char *text, const uint16_t *ends, uint64_t *numbers)
{
    __m256i inside = bytes_of(-1);
    __m256i low = trailing_value(words_before(text, ends), &inside);
    if (lane_bits(inside) == 0) {
        store(numbers, low);
        return 0;
    }
    __m256i middle = trailing_value(words_before(text - 8, ends), &inside);
    __m256i high = trailing_value(words_before(text - 16, ends), &inside);
    store(numbers,
          _mm256_add_epi64(times_1e16(high), _mm256_add_epi64(times(middle, 100000000), low)));
    /* 2^64 is 1844 67440737 09551616. */
    return lane_bits(inside | _mm256_cmpgt_epi64(high, _mm256_set1_epi64x(1843)));
}

/* Gives stand-ins to those of four numbers that are surely large, yet short. Returns their bits. */
static __attribute__((noinline)) unsigned fold_four(const char *text, const uint16_t *ends,
                                                    const struct fold *fold, uint64_t *numbers)
{
    __m256i inside = bytes_of(-1);
    __m256i sums = _mm256_setzero_si256();
    __m256i large = _mm256_setzero_si256();
    for (size_t i = 0; i < MIDDLING_WORDS && lane_bits(inside); i++) {
        __m256i group = trailing_value(words_before(text - 8 * i, ends), &inside);
        sums = _mm256_add_epi64(sums, times(group, fold->weights[FOLD_BLOCK_GROUPS - i]));
        large |= _mm256_cmpgt_epi64(group, _mm256_set1_epi64x(i < 2    ? INT64_MAX
                                                              : i == 2 ? 1844
                                                                       : 0));
    }
    uint64_t residues[4];
    store(residues, sums);
    unsigned done = lane_bits(large) & ~lane_bits(inside);
    for (size_t i = 0; i < 4; i++)
        numbers[i] =
            done >> i & 1 ? fold->zero + remainder_by(fold->modulus, residues[i]) : numbers[i];
    return done;
}

static bool convert_long(const char *text, const uint16_t *ends, size_t i, const struct fold *fold,
                         uint64_t *numbers)
{
    const char *start = i ? text + ends[i - 1] : text;
    while (!is_digit(*start))
        start++;
    return fold_number(fold, fold_digits_avx2, start, (size_t)(text + ends[i] - start),
                       &numbers[i]);
}

bool scan_avx2(struct plain_text text, const struct fold *fold, struct strip *strip)
{
    uint16_t ends[STRIP_NBYTES / 2 + KERNEL_SLACK];
    const struct marks start = {
        .number_ends = ends, .line_ends = strip->line_ends, .tiny_numbers = strip->numbers};
    if (list_tiny_numbers(text, &start, strip))
        return true;
    if (!list_ends(text, &start, strip))
        return false;
    size_t count = strip->count;
    uint64_t *numbers = strip->numbers;
    memset(ends + count, 0, 4 * sizeof *ends);
    for (size_t i = 0; i < count; i += 4) {
        /* A loop without calls keeps its constants in registers. */
        unsigned long_ones = 0;
        while (!(long_ones = convert_four(text.bytes, ends + i, numbers + i)) && i + 4 < count)
            i += 4;
        /* Its words must lie within the text, and very long numbers are better folded alone. */
        if (long_ones && fold->modulus.value && i + 4 <= count && ends[i] >= 8 * MIDDLING_WORDS &&
            ends[i + 3] - ends[i] < 3 * 8 * MIDDLING_WORDS)
            long_ones &= ~fold_four(text.bytes, ends + i, fold, numbers + i);
        for (; long_ones; long_ones &= long_ones - 1) {
            size_t which = i + lowest_bit(long_ones);
            if (which < count && !convert_long(text.bytes, ends, which, fold, numbers))
                return false;
        }
    }
    return true;
}
