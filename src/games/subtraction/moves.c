/*
 * The least amount that leaves a heap with the target value. A scan tries each amount in turn. Once
 * scans have proved costly, an index spares them in three ways:
 *
 * - It lists the heaps that have each value. A search leaps from an amount to the next heap with
 *   the target value, from there to the next amount, and so on until both agree. That takes at most
 *   one leap per range, however wide, and at most one per such heap, however many the amounts.
 * - Where both are dense, it lays a bitmap of the amounts over one of the heaps, a word at a time.
 * - With many ranges, it also remembers answers. A table with many ranges is costly and so is
 * short, and a long file must ask about the same heaps again.
 */
#include <stdlib.h>
#include <string.h>

#include "games/subtraction/subtraction_game.h"

enum {
    NO_AMOUNT = 0,
    INDEX_STEPS_PER_HEAP = 4, /* what building costs, in steps of a scan */
    STEPS_PER_LEAP = 8,
    AMOUNTS_PER_WORD = 56, /* what a load of eight bytes keeps after any shift within a byte */
    MAX_BITMAPS = 32,      /* the common values are the small ones */
    MANY_RANGES = 256,
    LEAST_MEMOS = 1 << 18
};

struct move_index {
    uint64_t nheaps, nvalues, namounts;
    uint64_t span;    /* the largest amount that matters */
    uint32_t *heaps;  /* by value, and then from large to small */
    uint32_t *starts; /* by value, into `heaps`; one more than there are values */
    uint8_t *bitmaps; /* the amounts; then for each value its heaps, from large to small */
    uint64_t nbitmaps, bitmap_nbytes;
    uint64_t nmemos;          /* 0, or a power of two that is at least `nheaps` */
    _Atomic uint64_t memos[]; /* the target plus 1, above 32 bits of amount */
};

/* The amounts from `least` on that are wanted to take `heap` to a heap with value `target`. */
struct request {
    uint64_t heap, target, least;
};

/* The least heap whose options have the same values. A proof has seen those in the table. */
static uint64_t fold_heap(const struct subtraction *game, enum need need, uint64_t heap)
{
    const struct cycle *cycle = heap_game_cycle(&game->heaps, need);
    if (!cycle)
        return heap;
    uint64_t largest = amounts_largest(&game->amounts);
    return heap < largest ? heap : largest + cycle_fold(*cycle, heap - largest);
}

/* How many heaps fold_heap can give. */
static uint64_t count_heaps(const struct subtraction *game)
{
    const struct cycle *cycle = heap_game_cycle(&game->heaps, NEED_VALUE);
    return cycle ? amounts_largest(&game->amounts) + cycle_length(*cycle) : game->heaps.table.count;
}

static void sort_heaps(struct move_index *index, const struct heap_table *table)
{
    for (uint64_t heap = 0; heap < index->nheaps; heap++)
        index->starts[heap_table_at(table, heap)]++;
    for (uint64_t value = 1; value <= index->nvalues; value++)
        index->starts[value] += index->starts[value - 1];
    for (uint64_t heap = 0; heap < index->nheaps; heap++)
        index->heaps[--index->starts[heap_table_at(table, heap)]] = (uint32_t)heap;
}

static void set_bit(uint8_t *bitmap, uint64_t bit)
{
    bitmap[bit / 8] |= (uint8_t)(1 << bit % 8);
}

static void draw_bitmaps(struct move_index *index, const struct amounts *amounts)
{
    for (const struct range *range = amounts_begin(amounts); range != amounts_end(amounts); range++)
        for (uint64_t amount = range->low; amount <= smaller(range->high, index->span); amount++)
            set_bit(index->bitmaps, amount);
    for (uint64_t value = 0; value + 1 < index->nbitmaps; value++)
        for (uint64_t i = index->starts[value]; i < index->starts[value + 1]; i++)
            set_bit(index->bitmaps + (value + 1) * index->bitmap_nbytes,
                    index->nheaps - 1 - index->heaps[i]);
}

/* Chooses the parts that suit these amounts, and their sizes. */
static struct move_index plan_index(const struct subtraction *game)
{
    struct move_index plan = {.nheaps = count_heaps(game)};
    size_t nranges = amounts_nranges(&game->amounts);
    plan.span = smaller(amounts_largest(&game->amounts), plan.nheaps - 1);
    plan.namounts = amounts_count_up_to(&game->amounts, plan.span);
    for (uint64_t heap = 0; heap < plan.nheaps; heap++)
        plan.nvalues = larger(plan.nvalues, heap_table_at(&game->heaps.table, heap) + 1);
    plan.bitmap_nbytes = plan.nheaps / 8 + sizeof(uint64_t);
    if (nranges >= LONG_SCAN && plan.span / AMOUNTS_PER_WORD < nranges)
        plan.nbitmaps = smaller(plan.nvalues + 1, MAX_BITMAPS);
    plan.nmemos = nranges < MANY_RANGES ? 0 : LEAST_MEMOS;
    while (plan.nmemos && plan.nmemos < plan.nheaps)
        plan.nmemos *= 2;
    return plan;
}

static void *build_index(const struct game *base)
{
    const struct subtraction *game = (const struct subtraction *)base;
    const struct heap_table *table = &game->heaps.table;
    struct move_index plan = plan_index(game);
    size_t nbytes = sizeof plan + plan.nmemos * sizeof(uint64_t) +
                    (plan.nheaps + plan.nvalues + 1) * sizeof(uint32_t) +
                    plan.nbitmaps * plan.bitmap_nbytes;
    bool fits = table->count * table->value_nbytes + nbytes <= base->settings.max_memory_nbytes;
    struct move_index *index = fits ? calloc(1, nbytes) : NULL;
    if (!index)
        return NULL;
    *index = plan;
    index->heaps = (uint32_t *)(index->memos + plan.nmemos);
    index->starts = index->heaps + plan.nheaps;
    index->bitmaps = (uint8_t *)(index->starts + plan.nvalues + 1);
    sort_heaps(index, table);
    if (plan.nbitmaps)
        draw_bitmaps(index, &game->amounts);
    return index;
}

/* The first of some falling heaps that is at most `most`, or `end`. */
static const uint32_t *first_heap_within(const uint32_t *heaps, const uint32_t *end, uint64_t most)
{
    for (size_t count = (size_t)(end - heaps); count > 0; count /= 2)
        heaps += heaps[(count - 1) / 2] > most ? (count + 1) / 2 : 0;
    return heaps;
}

/* The first range that has an amount of `least` or more, or `end`. */
static const struct range *first_range_from(const struct range *ranges, const struct range *end,
                                            uint64_t least)
{
    if (ranges == end || ranges->high >= least)
        return ranges;
    for (size_t count = (size_t)(end - ranges); count > 0; count /= 2)
        ranges += ranges[(count - 1) / 2].high < least ? (count + 1) / 2 : 0;
    return ranges;
}

static inline __attribute__((always_inline)) uint64_t scan_in(struct heap_table table,
                                                              const struct amounts *amounts,
                                                              struct request request,
                                                              uint64_t *nsteps)
{
    const struct range *end = amounts_end(amounts);
    const struct range *range = first_range_from(amounts_begin(amounts), end, request.least);
    if (range == end)
        return NO_AMOUNT;
    for (uint64_t amount = larger(range->low, request.least); amount <= request.heap;) {
        ++*nsteps;
        if (heap_table_at(&table, request.heap - amount) == request.target)
            return amount;
        if (amount < range->high)
            amount++;
        else if (++range == end)
            break;
        else
            amount = range->low;
    }
    return NO_AMOUNT;
}

static inline uint64_t scan(const struct subtraction *game, struct request request,
                            uint64_t *nsteps)
{
    struct heap_table table = game->heaps.table;
    uint64_t count = 0;
    /* The commonest size gets a loop of its own. */
    uint64_t amount = table.value_nbytes == 1
                          ? scan_in((struct heap_table){table.values, 1, table.count},
                                    &game->amounts, request, &count)
                          : scan_in(table, &game->amounts, request, &count);
    *nsteps = count;
    return amount;
}

static uint64_t leap(const struct move_index *index, const struct amounts *amounts,
                     struct request request)
{
    const uint32_t *rest = index->heaps + index->starts[request.target];
    const uint32_t *rests_end = index->heaps + index->starts[request.target + 1];
    const struct range *range = amounts_begin(amounts);
    for (uint64_t amount = larger(request.least, range->low); amount <= request.heap;
         amount = range->low) {
        rest = first_heap_within(rest, rests_end, request.heap - amount);
        if (rest == rests_end)
            break;
        amount = request.heap - *rest;
        range = first_range_from(range, amounts_end(amounts), amount);
        if (range == amounts_end(amounts))
            break;
        if (range->low <= amount)
            return amount;
    }
    return NO_AMOUNT;
}

static uint64_t bits_from(const uint8_t *bitmap, uint64_t bit)
{
    uint64_t word = 0;
    memcpy(&word, bitmap + bit / 8, sizeof word);
    return word >> bit % 8;
}

static uint64_t overlay(const struct move_index *index, struct request request)
{
    const uint8_t *rests = index->bitmaps + (request.target + 1) * index->bitmap_nbytes;
    uint64_t offset = index->nheaps - 1 - request.heap;
    uint64_t most = smaller(index->span, request.heap);
    for (uint64_t amount = request.least; amount <= most; amount += AMOUNTS_PER_WORD) {
        uint64_t both = bits_from(index->bitmaps, amount) & bits_from(rests, offset + amount);
        if (both)
            return amount + lowest_bit(both);
    }
    return NO_AMOUNT;
}

/* Takes the way that is cheapest if there is no move. Scattered amounts are best just scanned. */
static uint64_t search(const struct subtraction *game, const struct move_index *index,
                       struct request request)
{
    uint64_t nalike = index->starts[request.target + 1] - index->starts[request.target];
    uint64_t leap_steps = STEPS_PER_LEAP * smaller(amounts_nranges(&game->amounts),
                                                   nalike * index->span / index->nheaps);
    uint64_t nsteps = 0;
    if (request.target + 1 < index->nbitmaps && index->span / AMOUNTS_PER_WORD < leap_steps)
        return overlay(index, request);
    return leap_steps <= index->namounts ? leap(index, &game->amounts, request)
                                         : scan(game, request, &nsteps);
}

static uint64_t consult(const struct subtraction *game, struct move_index *index,
                        struct request request)
{
    if (request.target >= index->nvalues)
        return NO_AMOUNT;
    if (!index->nmemos || request.least > 0)
        return search(game, index, request);
    /* No two heaps share a slot under one target, so a memo need not name its heap. */
    _Atomic uint64_t *slot =
        &index->memos[(request.heap + request.target * 0x9e3779b1) & (index->nmemos - 1)];
    uint64_t memo = atomic_load_explicit(slot, memory_order_relaxed);
    if (memo >> 32 != request.target + 1) {
        memo = (request.target + 1) << 32 | search(game, index, request);
        atomic_store_explicit(slot, memo, memory_order_relaxed);
    }
    return (uint32_t)memo;
}

bool subtraction_find_move(const struct game *game, enum need need, const uint64_t *heap,
                           uint64_t target, struct move *move)
{
    const struct subtraction *subtraction = (const struct subtraction *)game;
    if (*heap < subtraction_nsieved(subtraction, need)) {
        move->choice = loss_sieve_find_amount(&subtraction->sieve, *heap, target, move->choice);
        return move->choice != NO_AMOUNT;
    }
    struct request request = {fold_heap(subtraction, need, *heap), target, move->choice};
    struct move_index *index = lazy_index_get(&subtraction->moves);
    uint64_t nsteps = 0;
    move->choice =
        index ? consult(subtraction, index, request) : scan(subtraction, request, &nsteps);
    if (nsteps >= LONG_SCAN)
        lazy_index_charge(&subtraction->moves, nsteps,
                          INDEX_STEPS_PER_HEAP * count_heaps(subtraction), build_index, game);
    return move->choice != NO_AMOUNT;
}
