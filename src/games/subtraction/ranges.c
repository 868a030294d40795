/*
 * A heap's options come from short ranges and from long ones. Those of short ranges are stamped
 * anew for each heap. A long range is a window that slides by one, so a count per value follows
 * it in constant time, and `sub:1..1000000` costs no more than `sub:1..10`.
 */
#include <stdlib.h>

#include "games/subtraction/filling.h"

enum { LONG_RANGE = 8, OPTIONS_PER_SLIDE = 4 };

struct options {
    uint32_t *stamps;  /* by value: the heap, plus 1, for which a short range last showed it */
    uint32_t *counts;  /* by value: how often the long ranges show it */
    uint64_t *counted; /* a bit for each count that is not 0 */
    size_t first_gap;  /* the words of `counted` before this one are full */
    struct buffer singles, long_ranges;
    uint64_t noptions; /* that were looked at for this heap, or their like in time */
};

static void count_in(struct options *options, uint32_t value)
{
    options->counts[value]++;
    options->counted[value / 64] |= UINT64_C(1) << value % 64;
}

static void count_out(struct options *options, uint32_t value)
{
    if (--options->counts[value] > 0)
        return;
    options->counted[value / 64] &= ~(UINT64_C(1) << value % 64);
    options->first_gap = smaller(options->first_gap, value / 64);
}

/* Moves the windows from the heap before to this one. */
static void slide(struct options *options, const struct heap_table *table, uint64_t heap)
{
    const struct range *ranges = (const void *)options->long_ranges.bytes;
    size_t nranges = options->long_ranges.nbytes / sizeof *ranges;
    size_t i = 0;
    for (; i < nranges && ranges[i].low <= heap; i++) {
        count_in(options, heap_table_at(table, heap - ranges[i].low));
        if (ranges[i].high < heap)
            count_out(options, heap_table_at(table, heap - ranges[i].high - 1));
    }
    options->noptions += OPTIONS_PER_SLIDE * i;
}

static void stamp(struct options *options, struct heap_table table, uint64_t heap)
{
    const uint64_t *singles = buffer_numbers(&options->singles);
    size_t nsingles = buffer_count(&options->singles);
    uint32_t *restrict stamps = options->stamps;
    size_t i = 0;
    for (; i < nsingles && singles[i] <= heap; i++)
        stamps[heap_table_at(&table, heap - singles[i])] = (uint32_t)heap + 1;
    options->noptions += i;
}

static uint32_t mex(struct options *options, uint64_t heap)
{
    size_t gap = options->first_gap;
    while (options->counted[gap] == UINT64_MAX)
        gap++;
    options->noptions += gap - options->first_gap;
    options->first_gap = gap;
    for (size_t word = gap;; word++)
        for (uint64_t gaps = ~options->counted[word]; gaps; gaps &= gaps - 1)
            if (options->stamps[64 * word + lowest_bit(gaps)] != heap + 1)
                return (uint32_t)(64 * word + lowest_bit(gaps));
}

/* Sorts the amounts below `count` into the two kinds, with windows on the table's last heap. */
static bool sort_amounts(struct options *options, const struct amounts *amounts,
                         const struct heap_table *table, uint64_t count)
{
    const struct range *ranges = amounts_begin(amounts);
    for (size_t i = 0; i < amounts_nranges(amounts) && ranges[i].low < count; i++) {
        bool is_long = ranges[i].high - ranges[i].low >= LONG_RANGE;
        if (is_long && !buffer_append(&options->long_ranges, &ranges[i], sizeof *ranges))
            return false;
        for (uint64_t amount = ranges[i].low; amount <= ranges[i].high; amount++) {
            if (!is_long && !buffer_push(&options->singles, amount))
                return false;
            if (is_long && amount >= table->count)
                break;
            if (is_long)
                count_in(options, heap_table_at(table, table->count - 1 - amount));
        }
    }
    return true;
}

bool fill_by_ranges(struct subtraction_job *job, grundy_error *error)
{
    struct heap_table *table = job->table;
    size_t nwords = amounts_count_up_to(job->amounts, job->count) / 64 + 1;
    struct options options = {.stamps = calloc(64 * nwords, sizeof *options.stamps),
                              .counts = calloc(64 * nwords, sizeof *options.counts),
                              .counted = calloc(nwords, sizeof *options.counted)};
    bool ready = options.stamps && options.counts && options.counted &&
                 sort_amounts(&options, job->amounts, table, job->count);
    for (uint64_t heap = table->count; ready && subtraction_job_goes_on(job); heap++) {
        options.noptions = 0;
        slide(&options, table, heap);
        stamp(&options, *table, heap);
        heap_table_append(table, mex(&options, heap));
        meter_charge(job->meter, STEPS_PER_OPTION * options.noptions);
        if (heap % 4096 == 0)
            subtraction_job_report(job);
    }
    free(options.stamps);
    free(options.counts);
    free(options.counted);
    buffer_free(&options.singles);
    buffer_free(&options.long_ranges);
    return ready || fail_memory(error);
}
