/*
 * Wand lines straight to outcomes, with no step per number or per line. The player to move wins
 * when (a + c) mod 2 differs from (b + d) mod 3, so only last digits and digit sums matter.
 *
 *   classify  Bytes become bit planes: is it a digit, is it odd, is it 1 or 2 mod 3.
 *   add_up    The running digit sum mod 3 at every byte, a block in each word of a vector.
 *   compress  Each gap has two edges: its first byte, and the digit after it. A bit per edge is
 *             kept in two streams. One holds the running sum. The other says whether the number
 *             before the gap is odd, and whether the gap ends a line.
 *   decide    A line of four numbers is now one byte in each stream, and table look-ups finish it.
 *
 *   text      1 3 _ 4 _ 2 _ 1 0 n 7      (_ is a blank, and n a line feed)
 *   sum       0 1 1 1 2 2 1 1 2 2 2      of the digits before each byte, mod 3
 *   edges     . . x x x x x x . x x
 *   sums          1 0 0 1 1 0   0 1      1, 2, 1, 2: b adds 1 and d adds 1
 *   shapes        1 0 0 0 0 0   0 1      a is odd, and the fourth gap ends the line
 */
#ifndef KERNELS_TEMPLATES_WAND_H
#define KERNELS_TEMPLATES_WAND_H

#include "kernels/templates/digits.h"

enum {
    BATCH_NBLOCKS = 64,
    NCHAINS = 4, /* vectors that are summed side by side, since each step waits for the last */
    GROUP_NBLOCKS = NCHAINS * VECTOR_NWORDS
};

/* A bit per byte of text. Just before FIRST, each array has the last block of the batch before. */
enum { FIRST = VECTOR_NWORDS };
struct planes {
    _Alignas(lanes64) uint64_t digit[FIRST + BATCH_NBLOCKS];
    uint64_t odd[FIRST + BATCH_NBLOCKS]; /* an odd digit, or either line end */
    uint64_t one[FIRST + BATCH_NBLOCKS]; /* 1 mod 3, or a line feed */
    uint64_t two[FIRST + BATCH_NBLOCKS]; /* 2 mod 3, or a carriage return */
};

struct edges {
    uint64_t at[BATCH_NBLOCKS];
    uint64_t sum[BATCH_NBLOCKS];    /* in a gap: is the sum so far 1; at a digit: is it 2 */
    uint64_t shape[BATCH_NBLOCKS];  /* in a gap: is the number odd; at a digit: a new line */
    uint64_t breaks[BATCH_NBLOCKS]; /* the first byte of each line end */
};

/* Residues mod 3, one per bit position. */
struct trits {
    lanes64 one, two;
};

struct wand {
    struct planes planes;
    struct edges edges;
    lanes64 total;          /* the digit sum of earlier batches, in thirds of a turn */
    lanes64 lone_gaps_only; /* 0 or ~0 */
    lanes8 misfits;
    uint64_t sums[BATCH_NBLOCKS + 2 * VECTOR_NWORDS];
    uint64_t shapes[BATCH_NBLOCKS + 2 * VECTOR_NWORDS];
    size_t nbits; /* in each stream */
    uint8_t gap;  /* the one byte that may stand between numbers */
    struct outcomes lines;
};

/* Fills one entry of the planes, and marks bytes that are not plain. True if all are digits. */
ALWAYS_INLINE bool classify(struct planes *planes, size_t entry, const char *text, lanes8 gap,
                            lanes8 *misfits)
{
    enum { D = 1 << 7, ODD = 1 << 6, ONE = 1 << 5, TWO = 1 << 4 };
    const lanes8 spellings =
        BYTE_TABLE('0', '1', '2', '3', '4', '5', '6', '7', '8', '9', '\n', 0, 0, '\r', 0, 0);
    const lanes8 classes =
        BYTE_TABLE(D, D + ODD + ONE, D + TWO, D + ODD, D + ONE, D + ODD + TWO, D, D + ODD + ONE,
                   D + TWO, D + ODD, ODD + ONE, 0, 0, ODD + TWO, 0, 0);
    struct block block = block_load(text);
#pragma GCC unroll 4
    for (size_t i = 0; i < BLOCK_NVECTORS; i++) {
        lanes8 bytes = block.vectors[i];
        lanes8 gaps = (lanes8)(bytes == gap);
        *misfits |= ~gaps & (look_up(spellings, bytes) ^ bytes);
        block.vectors[i] = look_up(classes, bytes | gaps);
    }
    block_store_plane(planes->odd + entry, block, 6);
    block_store_plane(planes->one + entry, block, 5);
    block_store_plane(planes->two + entry, block, 4);
    return block_store_plane(planes->digit + entry, block, 7);
}

/* Skips digits, two whole blocks at a time, and returns their sum. */
static inline uint64_t skip_digits(const char **text, const char *end)
{
    enum { STEP = 2 * BLOCK_NBYTES };
    lanes64 sums = {0};
    const char *at = *text;
    for (; end - at >= STEP; at += STEP) {
        prefetch_ahead(at);
        prefetch_ahead(at + BLOCK_NBYTES);
        lanes8 largest = {0};
        lanes8 columns = {0};
#pragma GCC unroll 8
        for (size_t i = 0; i < STEP; i += VECTOR_NBYTES) {
            lanes8 values = load8(at + i) ^ '0';
            largest = i ? max8(largest, values) : values;
            columns += values;
        }
        if (any_above(largest, 9))
            break;
        sums += add_bytes(columns);
    }
    *text = at;
    return add_words(sums);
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
    const lanes8 gap = every_byte(wand->gap);
    lanes8 misfits = wand->misfits;
    const char *at = *text;
    size_t nblocks = 0;
    for (; nblocks < BATCH_NBLOCKS && end - at >= BLOCK_NBYTES; nblocks++) {
        prefetch_ahead(at);
        bool all_digits = classify(&wand->planes, FIRST + nblocks, at, gap, &misfits);
        at += BLOCK_NBYTES;
        if (__builtin_expect(all_digits, 0))
            at = absorb_digits(&wand->planes, FIRST + nblocks, at, end);
    }
    wand->misfits = misfits;
    *text = at;
    return nblocks;
}

static inline struct trits add_trits(struct trits a, struct trits b)
{
    lanes64 ones = a.one ^ b.one;
    lanes64 twos = a.two ^ b.two;
    return (struct trits){~twos & (ones ^ a.two), ~ones & (twos ^ a.one)};
}

/* Each position's sum with all before it in its word, by doubling. */
static inline void sum_within_words(struct trits *sums)
{
#pragma GCC unroll 6
    for (int shift = 1; shift < 64; shift *= 2)
#pragma GCC unroll 4
        for (size_t i = 0; i < NCHAINS; i++)
            sums[i] =
                add_trits(sums[i], (struct trits){sums[i].one << shift, sums[i].two << shift});
}

/*
 * Adds the words before. Here a residue is so many thirds of 2^64, which plain addition reduces by
 * overflowing: 1 is 0101... in binary, and 2 is 1010....
 */
static inline struct trits sum_across_words(struct trits sum, lanes64 *total)
{
    const uint64_t third = UINT64_MAX / 3 + 1;
    lanes64 own = (spread_signs(sum.one) & third) | (spread_signs(sum.two) & 2 * third);
    lanes64 totals = running_total(own);
    lanes64 before = *total + totals - own;
    *total += totals[VECTOR_NWORDS - 1];
    return add_trits(sum, (struct trits){spread_signs(before + before), spread_signs(before)});
}

/* Blocks of a plane, moved along so that each byte sees the bit of the byte before it. */
static inline lanes64 previous(const uint64_t *blocks)
{
    return load64(blocks) << 1 | load64(blocks - 1) >> 63;
}

/* Finds the edges and checks the gaps. Returns each digit's residue, at the byte after it. */
static inline struct trits find_edges(struct wand *wand, size_t i, lanes64 *misfits)
{
    const struct planes *planes = &wand->planes;
    lanes64 digit = load64(planes->digit + FIRST + i);
    lanes64 one = load64(planes->one + FIRST + i);
    lanes64 two = load64(planes->two + FIRST + i);
    lanes64 after_digit = previous(planes->digit + FIRST + i);
    lanes64 after_odd = previous(planes->odd + FIRST + i);
    lanes64 after_two = previous(planes->two + FIRST + i);
    store64(wand->edges.at + i, digit ^ after_digit);
    store64(wand->edges.shape + i, after_odd);
    store64(wand->edges.breaks + i, ~digit & (two | (one & (after_digit | ~after_two))));
    /* A gap byte may not start a line, and a separator must follow a digit. */
    *misfits |= (after_odd | wand->lone_gaps_only) & ~(digit | one | two | after_digit);
    return (struct trits){previous(planes->one + FIRST + i) & after_digit, after_two & after_digit};
}

static void add_up(struct wand *wand, size_t nblocks)
{
    lanes64 total = wand->total;
    lanes64 misfits = {0};
    for (size_t first = 0; first < nblocks; first += GROUP_NBLOCKS) {
        struct trits sums[NCHAINS];
#pragma GCC unroll 4
        for (size_t i = 0; i < NCHAINS; i++)
            sums[i] = find_edges(wand, first + i * VECTOR_NWORDS, &misfits);
        sum_within_words(sums);
#pragma GCC unroll 4
        for (size_t i = 0; i < NCHAINS; i++) {
            size_t block = first + i * VECTOR_NWORDS;
            struct trits sum = sum_across_words(sums[i], &total);
            lanes64 digit = load64(wand->planes.digit + FIRST + block);
            store64(wand->edges.sum + block, (digit & sum.two) | (~digit & sum.one));
        }
    }
    wand->total = total;
    wand->misfits |= (lanes8)misfits;
}

/* Adds bits to a stream of `nbits`, whose unfinished word is `open`. Returns what is then open. */
static inline uint64_t append_bits(uint64_t *stream, uint64_t open, size_t nbits, uint64_t bits,
                                   size_t new_nbits)
{
    uint64_t overflow = bits >> 1 >> ~nbits % 64;
    stream[nbits / 64] = open |= bits << nbits % 64;
    return overflow | (open & (nbits / 64 + 1 - new_nbits / 64) * UINT64_MAX);
}

static void compress(struct wand *wand, size_t nblocks)
{
    const struct edges *edges = &wand->edges;
    size_t nbits = wand->nbits;
    uint64_t open_sums = wand->sums[0];
    uint64_t open_shapes = wand->shapes[0];
    uint64_t nbreaks = 0;
#pragma GCC unroll 2
    for (size_t i = 0; i < nblocks; i += EXTRACT_NWORDS) {
        uint64_t sums[EXTRACT_NWORDS];
        uint64_t shapes[EXTRACT_NWORDS];
        extract_bits(sums, edges->sum + i, edges->at + i);
        extract_bits(shapes, edges->shape + i, edges->at + i);
#pragma GCC unroll 2
        for (size_t j = 0; j < EXTRACT_NWORDS; j++) {
            size_t new_nbits = nbits + count_bits(edges->at[i + j]);
            open_sums = append_bits(wand->sums, open_sums, nbits, sums[j], new_nbits);
            open_shapes = append_bits(wand->shapes, open_shapes, nbits, shapes[j], new_nbits);
            nbits = new_nbits;
            nbreaks += count_bits(edges->breaks[i + j]);
        }
    }
    wand->sums[nbits / 64] = open_sums;
    wand->shapes[nbits / 64] = open_shapes;
    wand->nbits = nbits;
    wand->lines.nbreaks += nbreaks;
}

/* Answers the whole lines in the streams, and keeps the unfinished one. */
static void decide(struct wand *wand)
{
    enum { ONLY_LAST_GAP_ENDS_LINE = 0x80, GAPS_THAT_END_LINES = 0xaa };
    /* A nibble of `sums` holds the sums before and after b, or d: this is their difference. */
    const lanes8 differences = BYTE_TABLE(0, 2, 1, 0, 1, 0, 2, 0, 2, 1, 0);
    const lanes8 mod_three = BYTE_TABLE(0, 1, 2, 0, 1);
    size_t nlines = wand->nbits / 8;
    uint8_t *sums = (uint8_t *)wand->sums;
    uint8_t *shapes = (uint8_t *)wand->shapes;
    uint8_t *wins = wand->lines.wins + wand->lines.count;
    uint8_t open_shape = shapes[nlines];
    lanes8 misfits = {0};
    store8(shapes + nlines, every_byte(ONLY_LAST_GAP_ENDS_LINE));
    for (size_t i = 0; i < nlines; i += VECTOR_NBYTES) {
        lanes8 sum = load8(sums + i);
        lanes8 shape = load8(shapes + i);
        lanes8 right =
            look_up(mod_three, look_up(differences, sum & 15) + look_up(differences, sum >> 4));
        lanes8 left = (shape ^ shape >> 4) & 1;
        store8(wins + i, (lanes8)(left != right) & 1);
        misfits |= (shape & GAPS_THAT_END_LINES) ^ ONLY_LAST_GAP_ENDS_LINE;
    }
    wand->misfits |= misfits;
    wand->lines.count += nlines;
    wand->nbits %= 8;
    wand->sums[0] = sums[nlines];
    wand->shapes[0] = open_shape;
}

static void finish_batch(struct wand *wand, size_t nblocks)
{
    struct planes *planes = &wand->planes;
    add_up(wand, nblocks);
    compress(wand, nblocks);
    decide(wand);
    planes->digit[FIRST - 1] = planes->digit[FIRST + nblocks - 1];
    planes->odd[FIRST - 1] = planes->odd[FIRST + nblocks - 1];
    planes->one[FIRST - 1] = planes->one[FIRST + nblocks - 1];
    planes->two[FIRST - 1] = planes->two[FIRST + nblocks - 1];
}

/* Pads the text with zeros: they give the last gap its second edge, and fill add_up's group. */
static size_t classify_rest(struct wand *wand, size_t nblocks, const char *text, size_t nbytes)
{
    char last[BLOCK_NBYTES];
    do {
        memset(last, '0', sizeof last);
        memcpy(last, text, nbytes);
        classify(&wand->planes, FIRST + nblocks++, last, every_byte(wand->gap), &wand->misfits);
        nbytes = 0;
    } while (nblocks % GROUP_NBLOCKS);
    return nblocks;
}

static bool wand_lines(struct plain_text text, struct outcomes *lines)
{
    const char *at = text.bytes;
    const char *end = at + text.nbytes;
    struct wand wand = {.planes.digit[FIRST - 1] = UINT64_MAX, /* so the first digit is no edge */
                        .gap = (uint8_t)text.separator,
                        .lone_gaps_only = every_word(text.separator == ' ' ? 0 : UINT64_MAX),
                        .lines.wins = lines->wins};
    if (text.separator == ' ' && at[span_digits(at, text.nbytes)] == '\t')
        wand.gap = '\t';

    size_t nblocks = 0;
    while ((nblocks = classify_batch(&wand, &at, end)) == BATCH_NBLOCKS)
        finish_batch(&wand, nblocks);
    finish_batch(&wand, classify_rest(&wand, nblocks, at, (size_t)(end - at)));
    *lines = wand.lines;
    return wand.nbits == 0 && !any_above(wand.misfits, 0);
}

#endif
