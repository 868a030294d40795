/*
 * Wand lines straight to outcomes, with no step per number or per line. The player to move wins
 * when (a + c) mod 2 differs from (b + d) mod 3, so only last digits and digit sums matter.
 *
 *   classify  Bytes become bit planes: is it a digit, is it odd, is it 1 or 2 mod 3.
 *   add_up    The running digit sum mod 3 at every byte, 256 bytes at a time.
 *   compress  Each gap has two edges: its first byte, and the digit after it. `pext` keeps a bit
 *             per edge in two streams. One holds the running sum. The other says whether the number
 *             before the gap is odd, and whether the gap ends a line.
 *   decide    A line of four numbers is now one byte in each stream, and table look-ups finish it.
 */
#include "kernels/x86/wand_avx2.h"
#include "kernels/x86/old_avx2.h"

enum { BATCH_NBLOCKS = 64, BLOCK_NBYTES = 64 };

/* A bit per byte of text. Entry 0 of each array is the last block of the batch before. */
struct planes {
    uint64_t digit[BATCH_NBLOCKS + 8];
    uint64_t odd[BATCH_NBLOCKS + 8]; /* an odd digit, or either line end */
    uint64_t one[BATCH_NBLOCKS + 8]; /* 1 mod 3, or a line feed */
    uint64_t two[BATCH_NBLOCKS + 8]; /* 2 mod 3, or a carriage return */
};

struct edges {
    uint64_t at[BATCH_NBLOCKS + 4];
    uint64_t sum[BATCH_NBLOCKS + 4];    /* in a gap: is the sum so far 1; at a digit: is it 2 */
    uint64_t shape[BATCH_NBLOCKS + 4];  /* in a gap: is the number odd; at a digit: a new line */
    uint64_t breaks[BATCH_NBLOCKS + 4]; /* the first byte of each line end */
};

/* Residues mod 3, one per bit position. */
struct trits {
    __m256i one, two;
};

struct wand {
    struct planes planes;
    struct edges edges;
    struct trits total; /* the digit sum of earlier batches, in every position */
    __m256i misfits;
    uint64_t sums[BATCH_NBLOCKS + 8];
    uint64_t shapes[BATCH_NBLOCKS + 8];
    size_t nbits; /* in each stream */
    char gap;     /* the one byte that may stand between numbers */
    bool gap_repeats;
    struct outcomes lines;
};

static inline uint32_t put_half(uint64_t *entry, size_t half, __m256i bytes)
{
    uint32_t bits = top_bits(bytes);
    memcpy((char *)entry + 4 * half, &bits, sizeof bits);
    return bits;
}

/* Fills one entry of the planes, and marks bytes that are not plain. True if all are digits. */
static inline bool classify(struct planes *planes, size_t entry, const char *text, __m256i gap,
                            __m256i *misfits)
{
    enum { D = -0x80, ODD = 0x40, ONE = 0x20, TWO = 0x10 };
    const __m256i spellings =
        BYTE_TABLE('0', '1', '2', '3', '4', '5', '6', '7', '8', '9', '\n', 0, 0, '\r', 0, 0);
    const __m256i classes =
        BYTE_TABLE(D, D + ODD + ONE, D + TWO, D + ODD, D + ONE, D + ODD + TWO, D, D + ODD + ONE,
                   D + TWO, D + ODD, ODD + ONE, 0, 0, ODD + TWO, 0, 0);
    uint32_t digits = UINT32_MAX;
#pragma GCC unroll 2
    for (size_t half = 0; half < 2; half++) {
        __m256i bytes = load(text + 32 * half);
        __m256i gaps = _mm256_cmpeq_epi8(bytes, gap);
        __m256i class = look_up(classes, bytes | gaps);
        *misfits |= ~gaps & (look_up(spellings, bytes) ^ bytes);
        digits &= put_half(planes->digit + entry, half, class);
        put_half(planes->odd + entry, half, _mm256_slli_epi16(class, 1));
        put_half(planes->one + entry, half, _mm256_slli_epi16(class, 2));
        put_half(planes->two + entry, half, _mm256_slli_epi16(class, 3));
    }
    return digits == UINT32_MAX;
}

/* Skips whole 128-byte runs of digits, and returns their sum. */
static inline uint64_t skip_digits(const char **text, const char *end)
{
    const __m256i zero = _mm256_setzero_si256();
    __m256i sums = zero;
    const char *at = *text;
    for (; end - at >= 128; at += 128) {
        prefetch_ahead(at, 2048);
        prefetch_ahead(at, 2048 + 64);
        __m256i a = digit_values(load(at));
        __m256i b = digit_values(load(at + 32));
        __m256i c = digit_values(load(at + 64));
        __m256i d = digit_values(load(at + 96));
        if (!all_at_most_nine(_mm256_max_epu8(_mm256_max_epu8(a, b), _mm256_max_epu8(c, d))))
            break;
        __m256i columns = _mm256_add_epi8(_mm256_add_epi8(a, b), _mm256_add_epi8(c, d));
        sums = _mm256_add_epi64(sums, _mm256_sad_epu8(columns, zero));
    }
    *text = at;
    return sum_of_words(sums);
}

/* Lets a block that is all digits stand for the digits after it too. */
static inline const char *absorb_digits(struct planes *planes, size_t entry, const char *text,
                                        const char *end)
{
    uint64_t sum = skip_digits(&text, end);
    sum += count_bits(planes->one[entry]) + 2 * (uint64_t)count_bits(planes->two[entry]);
    planes->one[entry] = sum % 3 == 1;
    planes->two[entry] = sum % 3 == 2;
    planes->odd[entry] = (uint64_t)text[-1] << 63;
    return text;
}

/* Fills a batch, or takes all whole blocks that are left. Returns how many it filled. */
static size_t classify_batch(struct wand *wand, const char **text, const char *end)
{
    const __m256i gap = bytes_of(wand->gap);
    __m256i misfits = wand->misfits;
    const char *at = *text;
    size_t nblocks = 0;
    while (nblocks < BATCH_NBLOCKS && end - at >= BLOCK_NBYTES) {
        prefetch_ahead(at, BATCH_NBLOCKS * BLOCK_NBYTES);
        bool all_digits = classify(&wand->planes, ++nblocks, at, gap, &misfits);
        at += BLOCK_NBYTES;
        if (__builtin_expect(all_digits, 0))
            at = absorb_digits(&wand->planes, nblocks, at, end);
    }
    wand->misfits = misfits;
    *text = at;
    return nblocks;
}

static inline struct trits add_trits(struct trits a, struct trits b)
{
    __m256i ones = a.one ^ b.one;
    __m256i twos = a.two ^ b.two;
    return (struct trits){_mm256_andnot_si256(twos, ones ^ a.two),
                          _mm256_andnot_si256(ones, twos ^ a.one)};
}

static inline __m256i top_bit_everywhere(__m256i words)
{
    return _mm256_cmpgt_epi64(_mm256_setzero_si256(), words);
}

/* Each word gets the last value of the word before it, within its 128-bit half. */
static inline __m256i from_word_before(__m256i words)
{
    return _mm256_slli_si256(top_bit_everywhere(words), 8);
}

static inline __m256i from_low_half(__m256i words)
{
    __m256i second = _mm256_permute4x64_epi64(top_bit_everywhere(words), 0x55);
    return _mm256_blend_epi32(_mm256_setzero_si256(), second, 0xf0);
}

static inline __m256i from_last_word(__m256i words)
{
    return _mm256_permute4x64_epi64(top_bit_everywhere(words), 0xff);
}

static inline struct trits running_sum(struct trits sum, struct trits *total)
{
    for (int shift = 1; shift < 64; shift *= 2)
        sum = add_trits(sum, (struct trits){_mm256_slli_epi64(sum.one, shift),
                                            _mm256_slli_epi64(sum.two, shift)});
    sum = add_trits(sum, (struct trits){from_word_before(sum.one), from_word_before(sum.two)});
    sum = add_trits(sum, (struct trits){from_low_half(sum.one), from_low_half(sum.two)});
    sum = add_trits(sum, *total);
    *total = (struct trits){from_last_word(sum.one), from_last_word(sum.two)};
    return sum;
}

/* Four blocks of a plane, moved along so that each byte sees the bit of the byte before it. */
static inline __m256i previous(const uint64_t *blocks)
{
    return _mm256_slli_epi64(load(blocks), 1) | _mm256_srli_epi64(load(blocks - 1), 63);
}

static void add_up(struct wand *wand, size_t nblocks)
{
    const struct planes *planes = &wand->planes;
    const __m256i lone_gaps_only = bytes_of(wand->gap_repeats ? 0 : -1);
    struct trits total = wand->total;
    __m256i misfits = wand->misfits;
    for (size_t i = 0; i < nblocks; i += 4) {
        __m256i digit = load(planes->digit + i + 1);
        __m256i one = load(planes->one + i + 1);
        __m256i two = load(planes->two + i + 1);
        __m256i after_digit = previous(planes->digit + i + 1);
        __m256i after_odd = previous(planes->odd + i + 1);
        __m256i after_two = previous(planes->two + i + 1);
        struct trits before = {previous(planes->one + i + 1) & after_digit,
                               after_two & after_digit};
        struct trits sum = running_sum(before, &total);
        store(wand->edges.at + i, digit ^ after_digit);
        store(wand->edges.sum + i, (digit & sum.two) | (~digit & sum.one));
        store(wand->edges.shape + i, after_odd);
        store(wand->edges.breaks + i, ~digit & (two | (one & (after_digit | ~after_two))));
        /* A gap byte may not start a line, and a separator must follow a digit. */
        misfits |= (after_odd | lone_gaps_only) & ~(digit | one | two | after_digit);
    }
    wand->total = total;
    wand->misfits = misfits;
}

/* Writes after a stream's first `nbits`, and leaves zeros up to the end of the next word. */
static inline void append_bits(uint64_t *stream, size_t nbits, uint64_t bits)
{
    stream[nbits / 64] |= bits << nbits % 64;
    stream[nbits / 64 + 1] = bits >> 1 >> ~nbits % 64;
}

static void compress(struct wand *wand, size_t nblocks)
{
    const struct edges *edges = &wand->edges;
    size_t nbits = wand->nbits;
    uint64_t nbreaks = 0;
#pragma GCC unroll 2
    for (size_t i = 0; i < nblocks; i++) {
        uint64_t at = edges->at[i];
        append_bits(wand->sums, nbits, _pext_u64(edges->sum[i], at));
        append_bits(wand->shapes, nbits, _pext_u64(edges->shape[i], at));
        nbits += count_bits(at);
        nbreaks += count_bits(edges->breaks[i]);
    }
    wand->nbits = nbits;
    wand->lines.nbreaks += nbreaks;
}

/* Answers the whole lines in the streams, and keeps the unfinished one. */
static void decide(struct wand *wand)
{
    /* A nibble of `sums` holds the sums before and after b, or d: this is their difference. */
    const __m256i differences = BYTE_TABLE(0, 2, 1, 0, 1, 0, 2, 0, 2, 1, 0, 0, 0, 0, 0, 0);
    const __m256i mod_three = BYTE_TABLE(0, 1, 2, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    const __m256i lanes = _mm256_setr_epi64x(0x0706050403020100, 0x0f0e0d0c0b0a0908,
                                             0x1716151413121110, 0x1f1e1d1c1b1a1918);
    size_t nlines = wand->nbits / 8;
    uint8_t *wins = wand->lines.wins + wand->lines.count;
    for (size_t i = 0; i < nlines; i += 32) {
        __m256i sums = load(wand->sums + i / 8);
        __m256i shapes = load(wand->shapes + i / 8);
        __m256i right =
            look_up(mod_three, _mm256_add_epi8(look_up(differences, low_nibbles(sums)),
                                               look_up(differences, high_nibbles(sums))));
        __m256i left = (shapes ^ _mm256_srli_epi16(shapes, 4)) & bytes_of(1);
        store(wins + i, _mm256_min_epu8(left ^ right, bytes_of(1)));
        /* Only the fourth gap may end the line, and it must. */
        __m256i real = _mm256_cmpgt_epi8(bytes_of((int)smaller(nlines - i, 32)), lanes);
        wand->misfits |= real & ((shapes & bytes_of(0xaa)) ^ bytes_of(0x80));
    }
    wand->lines.count += nlines;
    wand->nbits %= 8;
    wand->sums[0] = wand->sums[nlines / 8] >> nlines % 8 * 8;
    wand->shapes[0] = wand->shapes[nlines / 8] >> nlines % 8 * 8;
}

static void finish_batch(struct wand *wand, size_t nblocks)
{
    struct planes *planes = &wand->planes;
    add_up(wand, nblocks);
    compress(wand, nblocks);
    decide(wand);
    planes->digit[0] = planes->digit[nblocks];
    planes->odd[0] = planes->odd[nblocks];
    planes->one[0] = planes->one[nblocks];
    planes->two[0] = planes->two[nblocks];
}

/* Pads the text with zeros: they give the last gap its second edge, and fill add_up's vector. */
static size_t classify_rest(struct wand *wand, size_t nblocks, const char *text, size_t nbytes)
{
    char last[BLOCK_NBYTES];
    do {
        memset(last, '0', sizeof last);
        memcpy(last, text, nbytes);
        classify(&wand->planes, ++nblocks, last, bytes_of(wand->gap), &wand->misfits);
        nbytes = 0;
    } while (nblocks % 4);
    return nblocks;
}

bool wand_avx2(struct plain_text text, struct outcomes *lines)
{
    const char *at = text.bytes;
    const char *end = at + text.nbytes;
    struct wand wand = {.planes.digit[0] = UINT64_MAX, /* so the first digit is no edge */
                        .gap = text.separator,
                        .gap_repeats = text.separator == ' ',
                        .lines.wins = lines->wins};
    if (wand.gap_repeats && at[span_digits_avx2(at, text.nbytes)] == '\t')
        wand.gap = '\t';

    size_t nblocks = 0;
    while ((nblocks = classify_batch(&wand, &at, end)) == BATCH_NBLOCKS)
        finish_batch(&wand, nblocks);
    finish_batch(&wand, classify_rest(&wand, nblocks, at, (size_t)(end - at)));
    *lines = wand.lines;
    return wand.nbits == 0 && all_zero(wand.misfits);
}
