/*
 * An amount of n or more can be merged for n heaps at once, since it leads to heaps before them
 * all. So most amounts are merged for a whole row, smaller ones for a chunk, and the smallest for a
 * word.
 */
#include "games/subtraction/plane.h"

#include <stdlib.h>
#include <string.h>

enum {
    WORD_NBYTES = 8,
    CHUNK_NBYTES = 32,
    LEAST_SLIDE = 1 << 14, /* heaps between two moves of the window */
    MERGED_NBYTES_PER_OPTION = 32
};

typedef uint8_t lanes __attribute__((__vector_size__(CHUNK_NBYTES / 2), aligned(1), may_alias));

static size_t count_below(const struct plane_rules *rules, size_t known, uint64_t bound)
{
    while (known < rules->namounts && rules->amounts[known] < bound)
        known++;
    return known;
}

bool plane_rules_init(struct plane_rules *rules, const struct amounts *amounts, uint64_t start,
                      uint64_t end)
{
    rules->amounts = malloc((amounts_count_up_to(amounts, end) + 1) * sizeof *rules->amounts);
    if (!rules->amounts)
        return false;
    size_t count = amounts_spell_out(amounts, end, rules->amounts);
    rules->namounts = count;
    rules->below_word = count_below(rules, 0, WORD_NBYTES);
    rules->below_chunk = count_below(rules, rules->below_word, CHUNK_NBYTES);
    rules->below_row = count_below(rules, rules->below_chunk, ROW_NBYTES);
    rules->reach = larger(count ? rules->amounts[count - 1] : 0, WORD_NBYTES);
    /* A row of zeros comes before the first mask, and the last row may pass the end. */
    rules->window_nbytes =
        2 * ROW_NBYTES + smaller(smaller(rules->reach, start) + end - start,
                                 rules->reach + larger(rules->reach, LEAST_SLIDE));
    return true;
}

bool plane_open(struct plane *plane, const struct plane_rules *rules, size_t index)
{
    uint8_t *window = malloc(rules->window_nbytes);
    if (!window)
        return false;
    memset(window, 0, ROW_NBYTES);
    *plane = (struct plane){(uint8_t)(PLANE_NVALUES * index), window, window + ROW_NBYTES,
                            .nusable = rules->below_row};
    return true;
}

/* 1 << bit, or 0 from 8 on, in steps that compilers vectorise. */
static inline uint8_t mask_of(uint8_t bit)
{
    uint8_t mask = (uint8_t)(1 + (bit & 1));
    mask = bit & 2 ? (uint8_t)(mask * 4) : mask;
    mask = bit & 4 ? (uint8_t)(mask * 16) : mask;
    return bit < PLANE_NVALUES ? mask : 0;
}

static inline uint8_t at_most(uint8_t byte, uint8_t most)
{
    return byte < most ? byte : most;
}

/* The reverse, which gives 8 for 0. */
static inline uint8_t bit_of(uint8_t mask)
{
    return at_most(mask & 0xaa, 1) | at_most(mask & 0xcc, 2) | at_most(mask & 0xf0, 4) |
           (mask ? 0 : PLANE_NVALUES);
}

void plane_recall(struct plane *plane, const uint8_t *values, size_t count)
{
    uint8_t *restrict masks = plane->next;
    const uint8_t least_value = plane->least_value;
    for (size_t i = 0; i < count; i++)
        masks[i] = mask_of((uint8_t)(values[i] - least_value));
    plane->next += count;
    plane->age += count;
}

static inline uint64_t word_at(const uint8_t *bytes)
{
    uint64_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return word;
}

/* The word `distance` bytes back. One load across two fresh stores would have to wait for both. */
static inline uint64_t word_before(const uint8_t *word, uint32_t distance)
{
    const uint8_t *front = word - ((distance + 7) & ~7U);
    unsigned shift = 8 * (-distance % 8);
    return word_at(front) >> shift | word_at(front + 8) << 1 << (63 - shift);
}

/* Of each byte. Its top bit is left out of the sum, so that nothing carries into the next byte. */
static inline uint64_t lowest_clear_bits(uint64_t word)
{
    const uint64_t ones = UINT64_MAX / 0xff;
    return ~word & ((word & 0x7f * ones) + ones);
}

/*
 * The heaps of a word may be each other's options. With 3 as the least amount, the first 3 masks
 * are right at once, and each round that feeds the masks back makes 3 more right.
 */
static inline __attribute__((always_inline)) void fill_words(const struct plane_rules *rules,
                                                             size_t below_word, uint8_t *masks,
                                                             const uint8_t *merged)
{
    const uint32_t *amounts = rules->amounts;
    const size_t below_chunk = rules->below_chunk;
    uint64_t word = word_at(masks - WORD_NBYTES);
    for (size_t at = 0; at < CHUNK_NBYTES; at += WORD_NBYTES) {
        uint64_t earlier = word_at(merged + at);
        for (size_t i = below_word; i < below_chunk; i++)
            earlier |= word_before(masks + at, amounts[i]);
        for (size_t i = 0; i < below_word; i++)
            earlier |= word >> (64 - 8 * amounts[i]);
        word = lowest_clear_bits(earlier);
        for (size_t nright = amounts[0]; below_word && nright < WORD_NBYTES; nright += amounts[0]) {
            uint64_t options = earlier;
            for (size_t i = 0; i < below_word; i++)
                options |= word << 8 * amounts[i];
            word = lowest_clear_bits(options);
        }
        memcpy(masks + at, &word, sizeof word);
    }
}

/* `merged` has the options that the amounts of a row or more give. */
static inline __attribute__((always_inline)) void
fill_chunks(struct plane_rules rules, size_t below_word, uint8_t *masks, const uint8_t *merged)
{
    for (size_t at = 0; at < ROW_NBYTES; at += CHUNK_NBYTES) {
        lanes front = ((const lanes *)(merged + at))[0];
        lanes back = ((const lanes *)(merged + at))[1];
        for (size_t i = rules.below_chunk; i < rules.below_row; i++) {
            const lanes *options = (const lanes *)(masks + at - rules.amounts[i]);
            front |= options[0];
            back |= options[1];
        }
        if (rules.below_chunk) {
            fill_words(&rules, below_word, masks + at, (const uint8_t *)(lanes[]){front, back});
        } else {
            ((lanes *)(masks + at))[0] = ~front & (front + 1);
            ((lanes *)(masks + at))[1] = ~back & (back + 1);
        }
    }
}

/* The commonest cases get loops of their own. */
static void fill_masks(const struct plane_rules *rules, uint8_t *masks, const uint8_t *merged)
{
    if (rules->below_word == 0)
        fill_chunks(*rules, 0, masks, merged);
    else if (rules->below_word == 1)
        fill_chunks(*rules, 1, masks, merged);
    else
        fill_chunks(*rules, rules->below_word, masks, merged);
}

/* A heap that is not open gets every option, and so no mask. False if none is open. */
static bool start_row(uint8_t *restrict merged, const uint8_t *values, uint8_t least_value)
{
    uint8_t all = UINT8_MAX;
    for (size_t i = 0; i < ROW_NBYTES; i++) {
        merged[i] = values[i] == least_value ? 0 : UINT8_MAX;
        all &= merged[i];
    }
    return all == 0;
}

static void raise_values(uint8_t *restrict values, const uint8_t *masks, uint8_t least_value)
{
    for (size_t i = 0; i < ROW_NBYTES; i++) {
        uint8_t open = values[i] == least_value ? UINT8_MAX : 0;
        values[i] += (uint8_t)(bit_of(masks[i]) & open);
    }
}

static void make_room(struct plane *plane, const struct plane_rules *rules)
{
    if (plane->next + ROW_NBYTES <= plane->window + rules->window_nbytes)
        return;
    memmove(plane->window, plane->next - rules->reach, rules->reach);
    plane->next = plane->window + rules->reach;
}

uint64_t plane_fill(struct plane *shared, const struct plane_rules *rules, uint8_t *values,
                    size_t count)
{
    struct plane plane = *shared; /* Another thread's plane may be in the same cache line. */
    uint64_t nmerged = 0;
    for (uint8_t *row = values; row < values + count; row += ROW_NBYTES) {
        _Alignas(64) uint8_t merged[ROW_NBYTES];
        make_room(&plane, rules);
        if (start_row(merged, row, plane.least_value)) {
            plane.nusable = count_below(rules, plane.nusable, plane.age + ROW_NBYTES);
            rules->kernel->merge(merged, plane.next, rules->amounts + rules->below_row,
                                 plane.nusable - rules->below_row);
            fill_masks(rules, plane.next, merged);
            raise_values(row, plane.next, plane.least_value);
            nmerged += plane.nusable;
        } else if (plane.age > 0) {
            memset(plane.next, 0, ROW_NBYTES);
        } else {
            continue;
        }
        plane.next += ROW_NBYTES;
        plane.age += ROW_NBYTES;
    }
    *shared = plane;
    return nmerged * ROW_NBYTES / MERGED_NBYTES_PER_OPTION;
}
