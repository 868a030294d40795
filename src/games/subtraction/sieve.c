/*
 * A heap wins if it is a losing heap plus an amount. So each losing heap marks the heaps that reach
 * it, and the next heap without a mark loses. Among the squares, one heap in 200 loses, and that is
 * the share of the options that are ever looked at.
 *
 * Marks are made a segment at a time. Nearly all come from segments that were settled long before,
 * so any thread can make them. The rest are made in order, as the segment is settled.
 */
#include "games/subtraction/sieve.h"

#include <assert.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/arithmetic.h"
#include "base/machine.h"
#include "base/ring.h"

enum {
    GRAIN = 128,
    /* A mark takes about as long as 16 options do in the table of values. */
    HEAPS_PER_LOSS = 16,
    FREE_LOSSES = 1 << 16,
    SEGMENTS_PER_THREAD = 8
};

struct segment {
    uint64_t start;
    uint64_t nsettled; /* heaps, when its marking began */
    /* Sums are chosen by whole grains, so some fall beside the segment. */
    uint8_t marks[GRAIN + SEGMENT_COUNT + GRAIN];
};

struct growth {
    struct loss_sieve *sieve;
    const grundy_watcher *observer;
    uint64_t goal;
    _Atomic uint64_t nsettled;
};

/* Marks `term` plus each of the list's numbers below `bound`, which is a multiple of GRAIN. */
static inline void mark_sums(struct segment *segment, uint64_t term, struct ranked_list list,
                             uint64_t bound)
{
    uint64_t low = segment->start - smaller(term, segment->start);
    uint64_t high = segment->start + SEGMENT_COUNT - term + GRAIN - 1;
    const uint32_t *number = list.numbers + list.ranks[smaller(low, bound) / GRAIN];
    const uint32_t *end = list.numbers + list.ranks[smaller(high, bound) / GRAIN];
    uint8_t *marks = segment->marks;
    uint64_t offset = GRAIN + term - segment->start;
#pragma GCC unroll 8
    for (; number < end; number++)
        marks[offset + *number] = 1;
}

/* For the losing heaps with these ranks. */
static void mark_from_losses(const struct growth *growth, struct segment *segment, size_t first,
                             size_t end)
{
    const struct loss_sieve *sieve = growth->sieve;
    for (size_t i = first; i < end; i++)
        mark_sums(segment, sieve->losing.numbers[i], sieve->amounts, growth->goal);
}

/* A sum has two terms, and the inner loop is longer over the kind that there is more of. */
static void mark_segment(void *context, struct ring_block block)
{
    struct growth *growth = context;
    const struct loss_sieve *sieve = growth->sieve;
    struct segment *segment = block.room;
    segment->start = block.first;
    segment->nsettled = growth->nsettled;
    size_t nlosses = sieve->losing.ranks[segment->nsettled / GRAIN];
    size_t namounts = sieve->amounts.ranks[(segment->start + SEGMENT_COUNT) / GRAIN];
    memset(segment->marks, 0, sizeof segment->marks);
    if (nlosses < namounts)
        mark_from_losses(growth, segment, 0, nlosses);
    else
        for (size_t i = 0; i < namounts; i++)
            mark_sums(segment, sieve->amounts.numbers[i], sieve->losing, segment->nsettled);
}

/* Sets the ranks above `start` up to `end`, for a list that is `count` long so far. */
static void rank(struct ranked_list list, size_t count, uint64_t start, uint64_t end)
{
    size_t nbelow = list.ranks[start / GRAIN];
    for (uint64_t bound = start + GRAIN; bound <= end; bound += GRAIN) {
        while (nbelow < count && list.numbers[nbelow] < bound)
            nbelow++;
        list.ranks[bound / GRAIN] = (uint32_t)nbelow;
    }
}

static uint64_t most_losses(uint64_t nheaps)
{
    return FREE_LOSSES + nheaps / HEAPS_PER_LOSS;
}

static bool settle_segment(void *context, struct ring_block block)
{
    struct growth *growth = context;
    struct loss_sieve *sieve = growth->sieve;
    struct segment *segment = block.room;
    const uint8_t *marks = segment->marks + GRAIN;
    const uint8_t *end = marks + SEGMENT_COUNT;
    size_t nlosses = sieve->nlosses;
    mark_from_losses(growth, segment, sieve->losing.ranks[segment->nsettled / GRAIN], nlosses);
    memset(sieve->losing_bits + segment->start / 8, 0, SEGMENT_COUNT / 8);
    for (const uint8_t *gap = marks; (gap = memchr(gap, 0, (size_t)(end - gap))); gap++) {
        uint64_t heap = segment->start + (uint64_t)(gap - marks);
        sieve->losing.numbers[nlosses++] = (uint32_t)heap;
        sieve->losing_bits[heap / 8] |= (uint8_t)(1 << heap % 8);
        mark_sums(segment, heap, sieve->amounts, growth->goal);
    }
    sieve->count += SEGMENT_COUNT;
    sieve->nlosses = nlosses;
    rank(sieve->losing, nlosses, segment->start, sieve->count);
    growth->nsettled = sieve->count;
    sieve->is_too_dense = nlosses > most_losses(sieve->count);
    return observer_progress(growth->observer, "table", sieve->count, growth->goal) &&
           !sieve->is_too_dense;
}

static bool resize(uint32_t **numbers, size_t count)
{
    uint32_t *resized = realloc(*numbers, count * sizeof **numbers);
    if (resized)
        *numbers = resized;
    return resized;
}

/* Threads read a list while it grows, so it gets all the room that it may need. */
static bool make_room(struct ranked_list *list, size_t count, uint64_t bound)
{
    if (!resize(&list->numbers, count) || !resize(&list->ranks, bound / GRAIN + 1))
        return false;
    list->ranks[0] = 0;
    return true;
}

static bool list_amounts(struct loss_sieve *sieve, const struct amounts *amounts, uint64_t bound)
{
    if (!make_room(&sieve->amounts, amounts_count_up_to(amounts, bound) + 1, bound))
        return false;
    sieve->namounts = amounts_spell_out(amounts, bound, sieve->amounts.numbers);
    sieve->amounts.numbers[sieve->namounts] = UINT32_MAX;
    rank(sieve->amounts, sieve->namounts, 0, bound);
    return true;
}

bool loss_sieve_grow(struct loss_sieve *sieve, const struct amounts *amounts, uint64_t count,
                     const grundy_watcher *observer, unsigned threads, grundy_error *error)
{
    assert(count % SEGMENT_COUNT == 0);
    uint64_t nsegments = (count - sieve->count) / SEGMENT_COUNT;
    threads = (unsigned)smaller(machine_threads(threads), nsegments / SEGMENTS_PER_THREAD + 1);
    struct growth growth = {sieve, observer, count, sieve->count};
    struct ring_loop segments = {sieve->count,
                                 count,
                                 SEGMENT_COUNT,
                                 mark_segment,
                                 settle_segment,
                                 &growth,
                                 .room_nbytes = sizeof(struct segment)};
    uint8_t *losing_bits = realloc(sieve->losing_bits, count / 8);
    if (losing_bits)
        sieve->losing_bits = losing_bits;
    return (losing_bits && list_amounts(sieve, amounts, count) &&
            make_room(&sieve->losing, most_losses(count) + SEGMENT_COUNT, count) &&
            ring_for(segments, threads)) ||
           fail(error, GRUNDY_SYSTEM_ERROR, "out of memory for the table; lower --max-heap");
}

void loss_sieve_free(struct loss_sieve *sieve)
{
    free(sieve->losing_bits);
    free(sieve->losing.numbers);
    free(sieve->losing.ranks);
    free(sieve->amounts.numbers);
    free(sieve->amounts.ranks);
}

uint64_t loss_sieve_find_amount(const struct loss_sieve *sieve, uint64_t heap, uint64_t target,
                                uint64_t least)
{
    const uint32_t *amounts = sieve->amounts.numbers;
    uint64_t shift = target * amounts[0];
    for (size_t i = sieve->amounts.ranks[smaller(least, heap) / GRAIN]; amounts[i] + shift <= heap;
         i++)
        if (loss_sieve_has(sieve, heap - shift - amounts[i]) && amounts[i] >= least)
            return amounts[i];
    return 0;
}
