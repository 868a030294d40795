#include "games/heaps/heap_game.h"
#include "base/platform.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { GROWTH_STEP = ROW_NBYTES, SMALL_TABLE_COUNT = 1 << 16 };

/* What any method costs: to begin a growth, and for each heap in it or in a proof. */
enum { STEPS_PER_GROWTH = 4000, STEPS_PER_HEAP = 4 };

void heap_game_init(struct heap_game *heaps, const struct heap_method *method, uint64_t max_heap,
                    unsigned value_nbytes, uint64_t budget)
{
    const struct settings *settings = &heaps->game.settings;
    heaps->method = method;
    heaps->meter = meter_of(settings, settings->max_heap == MAX_HEAP_UNSET ? budget : NO_BUDGET,
                            "no period is proved within the budget");
    heaps->table.value_nbytes = value_nbytes;
    heaps->max_count = heaps->search_count = heap_game_max_count(
        settings, max_heap, value_nbytes + method->scratch_nbytes, &heaps->bound);
    if (settings->solver == SOLVER_TABLE)
        heaps->why_no_proof = "--solver table uses no period";
}

/* The cycle with this period that reaches the table's end, extended as far back as it holds. */
static struct cycle cycle_ending(const struct heap_table *table, enum need need, uint64_t period)
{
    uint64_t start = table->count - period;
    while (start > 0 && heap_table_for(table, need, start - 1) ==
                            heap_table_for(table, need, start - 1 + period))
        start--;
    return cycle_of(start, period);
}

/* A quick test that most tables without a period fail. */
static bool end_stood_before(const struct heap_table *table, uint64_t length)
{
    size_t nbytes = table->count * table->value_nbytes;
    size_t end_nbytes = smaller(length * table->value_nbytes, 256);
    return find_bytes(table->values, nbytes - 1, (const char *)table->values + nbytes - end_nbytes,
                      end_nbytes);
}

/* Slides a hashed window back from the table's end. The first true match is the least period. */
struct cycle heap_table_find_cycle(const struct heap_table *original, enum need need,
                                   uint64_t length, uint64_t least_start)
{
    const uint64_t base = 0x9e3779b97f4a7c15;
    const struct heap_table table = *original;
    if (length >= table.count || (need == NEED_VALUE && !end_stood_before(original, length)))
        return (struct cycle){0};
    uint64_t last = table.count - length;
    uint64_t wanted = 0;
    uint64_t leaving_weight = 1;
    for (uint64_t heap = table.count; heap-- > last; leaving_weight *= base)
        wanted = wanted * base + heap_table_for(&table, need, heap);

    uint64_t hash = wanted;
    for (uint64_t start = last; start-- > least_start;) {
        hash = hash * base + (heap_table_for(&table, need, start) -
                              leaving_weight * heap_table_for(&table, need, start + length));
        if (hash != wanted)
            continue;
        struct cycle cycle = cycle_ending(original, need, last - start);
        if (cycle.preperiod <= start)
            return cycle;
    }
    return (struct cycle){0};
}

static bool outcomes_repeat(const void *context, struct cycle cycle)
{
    const struct heap_game *heaps = context;
    for (uint64_t heap = cycle_length(cycle); heap < cycle_length(heaps->cycles[NEED_VALUE]);
         heap++)
        if (heap_table_for(&heaps->table, NEED_OUTCOME, heap) !=
            heap_table_for(&heaps->table, NEED_OUTCOME, heap - cycle.period.value))
            return false;
    return true;
}

static bool has_cycle(const struct heap_game *heaps, enum need need)
{
    return heaps->cycles[need].period.value != 0;
}

static void try_one_proof(struct heap_game *heaps, enum need need)
{
    if (heaps->why_no_proof || has_cycle(heaps, need))
        return;
    if (has_cycle(heaps, NEED_VALUE))
        heaps->cycles[need] = cycle_tighten(heaps->cycles[NEED_VALUE], outcomes_repeat, heaps);
    else if (heaps->tried_at[need] < heaps->table.count &&
             (need == NEED_VALUE || heaps->method->proves_outcomes))
        heaps->cycles[need] = heaps->method->prove(heaps, need);
    heaps->tried_at[need] = heaps->table.count;
}

/* The table does without this if memory is short. */
static void copy_out_cycle(struct heap_game *heaps)
{
    struct heap_table *table = &heaps->table;
    const size_t size = table->value_nbytes;
    uint64_t count = smaller(heaps->method->least_count, heaps->max_count);
    char *values = table->count < count ? realloc(table->values, count * size) : NULL;
    if (!values)
        return;
    table->values = values;
    for (uint64_t length = heaps->cycles[NEED_VALUE].period.value; table->count < count;
         length *= 2) {
        uint64_t ncopied = smaller(length, count - table->count);
        memcpy(values + table->count * size, values + (table->count - length) * size,
               ncopied * size);
        table->count += ncopied;
    }
}

static void try_proof(struct heap_game *heaps, enum need need)
{
    if (!heaps->method->proves_outcomes)
        try_one_proof(heaps, NEED_VALUE);
    try_one_proof(heaps, need);
    if (has_cycle(heaps, NEED_VALUE))
        copy_out_cycle(heaps);
}

static bool grow_to(struct heap_game *heaps, uint64_t count, grundy_error *error)
{
    struct heap_table *table = &heaps->table;
    void *values = realloc(table->values, count * table->value_nbytes);
    if (!values)
        return fail(error, GRUNDY_SYSTEM_ERROR, "out of memory for the table; lower --max-heap");
    table->values = values;
    const uint64_t spent_before = heaps->meter.spent;
    if (!heaps->method->fill(heaps, count, error))
        return false;
    heaps->game.nsteps +=
        STEPS_PER_GROWTH + STEPS_PER_HEAP * table->count + heaps->meter.spent - spent_before;
    if (meter_is_spent(&heaps->meter)) {
        heaps->search_count = table->count;
        heaps->meter.budget = NO_BUDGET;
    }
    if (!heap_game_report(heaps, table->count))
        cache_save(heaps);
    return !is_cancelled(&heaps->game.settings.observer) || fail_cancelled(error);
}

/* Tables are filled in rows, so fewer heaps would cost no less. */
static uint64_t whole_steps(uint64_t count)
{
    return (count + GROWTH_STEP - 1) / GROWTH_STEP * GROWTH_STEP;
}

/* The table's size at which a proof is next worth trying. */
static uint64_t next_attempt(const struct heap_game *heaps)
{
    uint64_t count = larger(heaps->table.count, heaps->least_proof_count);
    return whole_steps(count + count * heaps->method->growth_percent / 100 + (count == 0));
}

/* Grows the table to `count`, or to a limit that may fall, unless it proves a cycle on the way. */
static bool search(struct heap_game *heaps, enum need need, uint64_t count, const uint64_t *limit,
                   grundy_error *error)
{
    while (heaps->table.count < (heaps->goal = smaller(count, *limit))) {
        try_proof(heaps, need);
        if (has_cycle(heaps, need))
            return true;
        if (!grow_to(heaps, heaps->why_no_proof ? count : smaller(next_attempt(heaps), count),
                     error))
            return false;
    }
    return true;
}

static bool search_for_period(struct heap_game *heaps, enum need need, uint64_t patience,
                              grundy_error *error)
{
    if (!heaps->why_no_proof &&
        !search(heaps, need, smaller(patience, heaps->max_count), &heaps->search_count, error))
        return false;
    try_proof(heaps, need);
    return true;
}

/* Heaps to come are likely to be a little larger, and each growth halts all other threads. */
static uint64_t count_for(const struct heap_game *heaps, uint64_t heap)
{
    if (heaps->method->grows_no_further)
        return heap + 1;
    uint64_t wanted = heap + 1 + (heaps->game.threads == 1 ? 0 : smaller(heap, SMALL_TABLE_COUNT));
    wanted = larger(wanted, heaps->table.count + heaps->table.count / 4);
    return smaller(whole_steps(wanted), heaps->max_count);
}

/* Did the default limit on work end the search before the table's own limit? */
static bool gave_up_early(const struct heap_game *heaps)
{
    return !heaps->why_no_proof && heaps->search_count < heaps->max_count &&
           heaps->table.count < heaps->max_count;
}

static bool fail_beyond_table(const struct heap_game *heaps, grundy_error *error)
{
    static const char beyond[] = "this heap is beyond the table, which ends at";
    const char *why = heaps->why_no_proof ? heaps->why_no_proof : heaps->meter.refusal;
    if (has_cycle(heaps, NEED_OUTCOME))
        why = "only the outcomes have a proved period, which gives neither values nor sums";
    if (!gave_up_early(heaps))
        return fail_over_budget(error, beyond, heaps->max_count - 1, heaps->bound, why);
    return fail(error, GRUNDY_OUT_OF_REACH,
                "%s %" PRIu64
                ", and %s; the default limit on work ended the search at heap %" PRIu64
                ", so raise --max-heap above that",
                beyond, heaps->max_count - 1, why, heaps->table.count - 1);
}

static bool extend(struct heap_game *heaps, enum need need, const uint64_t *heap,
                   grundy_error *error)
{
    if (heap && *heap < heaps->max_count)
        return *heap < heaps->table.count ||
               search(heaps, NEED_VALUE, count_for(heaps, *heap), &heaps->max_count, error);

    /*
     * Values come first even if outcomes would do. A number folded by the outcomes' period is of no
     * use to the values', so that one must be known to be out of reach.
     */
    if (!search_for_period(heaps, NEED_VALUE, UINT64_MAX, error))
        return false;
    if (!has_cycle(heaps, NEED_VALUE))
        try_proof(heaps, need);
    const struct cycle *cycle = heap_game_cycle(heaps, need);
    if (!cycle)
        return fail_beyond_table(heaps, error);
    heaps->game.moduli[need] = cycle->period.value;
    return true;
}

bool heap_game_extend(struct game *game, enum need need, const uint64_t *heap, grundy_error *error)
{
    cache_begin((struct heap_game *)game);
    bool extended = extend((struct heap_game *)game, need, heap, error);
    cache_end((struct heap_game *)game);
    return extended;
}

bool heap_game_find_period(struct game *game, enum need need, uint64_t patience,
                           struct period *period, grundy_error *error)
{
    struct heap_game *heaps = (struct heap_game *)game;
    cache_begin(heaps);
    bool searched = search_for_period(heaps, need, patience, error);
    cache_end(heaps);
    if (!searched)
        return false;
    period->proved = has_cycle(heaps, need);
    period->preperiod[0] = heaps->cycles[need].preperiod;
    period->period[0] = heaps->cycles[need].period.value;
    period->searched_to = heaps->why_no_proof ? 0 : heaps->table.count - 1;
    period->why_not = heaps->why_no_proof;
    period->bound = gave_up_early(heaps) ? BOUND_BY_HEAP : heaps->bound;
    return true;
}

bool heap_game_find_details(struct game *game, struct details *details, grundy_error *error)
{
    struct heap_game *heaps = (struct heap_game *)game;
    if (heaps->why_no_proof &&
        !heap_game_extend(game, NEED_VALUE, &(uint64_t){heaps->max_count - 1}, error))
        return false;
    details->has_largest = true;
    details->last_heap = heaps->table.count - 1;
    for (uint64_t heap = 0, count = heap_game_nstudied(heaps); heap < count; heap++) {
        if (heap_table_at(&heaps->table, heap) > details->largest_value) {
            details->largest_value = heap_table_at(&heaps->table, heap);
            details->largest_at = heap;
        }
    }
    return true;
}

void heap_game_destroy(struct game *game)
{
    buffer_free(&((struct heap_game *)game)->cache.key);
    free(((struct heap_game *)game)->table.values);
}
