/*
 * Text to numbers in two passes, neither with a branch per number. The first turns 64 bytes at a
 * time into bit masks, and lists where numbers and lines end. The second converts four numbers at
 * a time from the words that precede their ends.
 */
#include "scan/avx2.h"

#include "base/decimal.h"

/* One bit per byte of a 64-byte block. */
struct masks {
    uint64_t digits, blanks, separators, returns, feeds;
};

/* The first pass's progress. The last three carry a bit from one block into the next. */
struct marks {
    const uint32_t *set_bits; /* for each byte, the places of its first four ones */
    uint32_t *number_ends, *line_ends;
    size_t count, nlines;
    uint64_t nbreaks, faults;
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

static inline void note_number_ends(struct marks *marks, uint32_t offset, uint64_t ends)
{
    uint32_t *out = marks->number_ends + marks->count;
    marks->count += count_bits(ends);
    /* Both ways write a few too many, which costs less than a mispredicted loop. */
    if (count_bits(ends) <= 8) {
        for (int i = 0; i < 8; i++, ends = _blsr_u64(ends)) {
            uint32_t end = offset + (uint32_t)_tzcnt_u64(ends);
            __asm__("" : "+r"(end)); /* gathering these into a vector would be slower */
            out[i] = end;
        }
        return;
    }
    __m128i base = _mm_set1_epi32((int)offset);
    for (int i = 0; i < 8; i++, ends >>= 8) {
        __m128i four = _mm_cvtepu8_epi32(_mm_cvtsi32_si128((int)marks->set_bits[ends & 255]));
        _mm_storeu_si128((void *)out, _mm_add_epi32(four, base));
        out += count_bits(ends & 255);
        base = _mm_add_epi32(base, _mm_set1_epi32(8));
    }
}

static inline void note_line_ends(struct marks *marks, uint64_t number_ends, uint64_t line_ends)
{
    uint32_t *out = marks->line_ends + marks->nlines;
    marks->nlines += count_bits(line_ends);
    do {
        for (int i = 0; i < 2; i++, line_ends = _blsr_u64(line_ends))
            *out++ = (uint32_t)marks->count + count_bits(number_ends & _blsmsk_u64(line_ends));
    } while (line_ends);
}

static inline void mark_gaps(struct marks *marks, uint32_t offset, struct masks is, bool separated)
{
    uint64_t breaks = is.returns | is.feeds;
    uint64_t ends = ~is.digits & (is.digits << 1 | marks->after_digit);
    marks->faults |= ~(is.digits | is.blanks | is.separators | breaks);
    if (separated)
        marks->faults |= (is.separators & ~ends) | (is.blanks & ends);
    marks->nbreaks +=
        count_bits(is.returns | (is.feeds & ~(is.returns << 1 | marks->after_return)));

    /* A carry that starts at any digit runs to the line's first break, and stops there. */
    uint64_t carried = 0;
    marks->line_has_number =
        __builtin_add_overflow(~breaks, is.digits | marks->line_has_number, &carried);
    note_line_ends(marks, ends, carried & breaks);
    note_number_ends(marks, offset, ends);
    marks->after_digit = is.digits >> 63;
    marks->after_return = is.returns >> 63;
}

static inline __attribute__((always_inline)) void mark_block(struct marks *marks, const char *block,
                                                             size_t offset, char separator)
{
    __m256i low = load(block);
    __m256i high = load(block + 32);
    struct masks is = {.digits = block_bits(are_digits(low), are_digits(high))};
    if (is.digits == UINT64_MAX && marks->after_digit)
        return;
    is.blanks = block_bits(are_blanks(low), are_blanks(high));
    is.returns = block_bits(equal_bytes(low, '\r'), equal_bytes(high, '\r'));
    is.feeds = block_bits(equal_bytes(low, '\n'), equal_bytes(high, '\n'));
    if (separator != ' ')
        is.separators = block_bits(equal_bytes(low, separator), equal_bytes(high, separator));
    mark_gaps(marks, (uint32_t)offset, is, separator != ' ');
}

static __attribute__((noinline)) bool mark_text(struct plain_text text, uint32_t *number_ends,
                                                struct strip *strip)
{
    uint32_t set_bits[256];
    set_bits[0] = 0;
    for (unsigned byte = 1; byte < 256; byte++)
        set_bits[byte] = set_bits[byte & (byte - 1)] << 8 | lowest_bit(byte);
    struct marks marks = {.set_bits = set_bits, .line_ends = strip->line_ends};
    marks.number_ends = number_ends;
    size_t offset = 0;
    for (; offset + 64 <= text.nbytes; offset += 64) {
        prefetch_ahead(text.bytes + offset, 2048);
        mark_block(&marks, text.bytes + offset, offset, text.separator);
    }
    char last[64];
    memset(last, ' ', sizeof last);
    memcpy(last, text.bytes + offset, text.nbytes - offset);
    mark_block(&marks, last, offset, text.separator);

    strip->count = marks.count;
    strip->nlines = marks.nlines;
    strip->nbreaks = marks.nbreaks;
    return marks.faults == 0;
}

static inline __m256i word_at(const char *bytes)
{
    return _mm256_set1_epi64x((long long)load_word(bytes));
}

/* The 8 bytes that precede each of four offsets. */
static inline __m256i words_before(const char *text, const uint32_t *ends)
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
    __m256i high = _mm256_madd_epi16(_mm256_srli_epi64(fours, 32), _mm256_set1_epi64x(10000));
    return _mm256_add_epi32(_mm256_blend_epi32(fours, _mm256_setzero_si256(), 0xaa), high);
}

static inline __m256i times_10e8(__m256i values)
{
    const __m256i factor = _mm256_set1_epi64x(100000000);
    __m256i high = _mm256_mul_epu32(_mm256_srli_epi64(values, 32), factor);
    return _mm256_add_epi64(_mm256_mul_epu32(values, factor), _mm256_slli_epi64(high, 32));
}

static inline unsigned lane_bits(__m256i words)
{
    return (unsigned)_mm256_movemask_pd(_mm256_castsi256_pd(words));
}

/* Converts four numbers, and returns a bit for each that is too long to be done here. */
static inline unsigned convert_four(const char *text, const uint32_t *ends, uint64_t *numbers)
{
    __m256i inside = bytes_of(-1);
    __m256i low = trailing_value(words_before(text, ends), &inside);
    if (lane_bits(inside) == 0) {
        store(numbers, low);
        return 0;
    }
    __m256i middle = trailing_value(words_before(text - 8, ends), &inside);
    __m256i high = trailing_value(words_before(text - 16, ends), &inside);
    store(numbers, _mm256_add_epi64(times_10e8(_mm256_add_epi64(times_10e8(high), middle)), low));
    /* 2^64 is 1844 67440737 09551616. */
    return lane_bits(inside | _mm256_cmpgt_epi64(high, _mm256_set1_epi64x(1843)));
}

static bool convert_long(const char *text, const uint32_t *ends, size_t i, const struct fold *fold,
                         uint64_t *numbers)
{
    const char *start = i ? text + ends[i - 1] : text;
    while (!is_digit(*start))
        start++;
    return fold_number(fold, fold_digits_avx2, start, (size_t)(text + ends[i] - start),
                       &numbers[i]);
}

static bool scan(struct plain_text text, const struct fold *fold, struct strip *strip)
{
    uint32_t ends[STRIP_NBYTES / 2 + KERNEL_SLACK];
    if (!mark_text(text, ends, strip))
        return false;
    size_t count = strip->count;
    uint64_t *numbers = strip->numbers;
    memset(ends + count, 0, 4 * sizeof *ends);
    for (size_t i = 0; i < count; i += 4) {
        /* A loop without calls keeps its constants in registers. */
        unsigned long_ones = 0;
        while (!(long_ones = convert_four(text.bytes, ends + i, numbers + i)) && i + 4 < count)
            i += 4;
        for (; long_ones; long_ones &= long_ones - 1) {
            size_t which = i + lowest_bit(long_ones);
            if (which < count && !convert_long(text.bytes, ends, which, fold, numbers))
                return false;
        }
    }
    return true;
}

struct kernel kernel_avx2(void)
{
    return (struct kernel){span_digits_avx2, span_digits_back_avx2, fold_digits_avx2, scan,
                           machine_has_fast_pext() ? wand_avx2 : NULL};
}
