#include "games/vector_table.h"

#include <stdlib.h>
#include <string.h>

#include "base/arithmetic.h"

/* These two keep the sums in count_positions below 2^64. */
#define MAX_RANKED_WEIGHT (UINT64_C(1) << 22)
#define MAX_POSITIONS (UINT64_C(1) << 40)

static uint64_t weigh(const struct region *region, const uint64_t *position)
{
    uint64_t weight = 0;
    for (unsigned i = 0; i < region->width; i++)
        weight = saturating_add(weight, saturating_multiply(region->weights[i], position[i]));
    return weight;
}

static bool is_raised(const struct vector_rules *rules, unsigned counter)
{
    for (size_t move = 0; move < rules->nmoves; move++)
        if (rules->moves[move][counter] > 0)
            return true;
    return false;
}

struct region region_around(const struct vector_rules *rules, const uint64_t *corner, bool trim)
{
    struct region region = {.width = rules->width};
    memcpy(region.weights, rules->table_weights, sizeof region.weights);
    region.max_weight = weigh(&region, corner);
    for (unsigned i = 0; i < rules->width; i++)
        region.corner[i] =
            trim && !is_raised(rules, i) ? corner[i] : region.max_weight / region.weights[i];
    return region;
}

bool region_has(const struct region *region, const uint64_t *position)
{
    uint64_t weight = 0;
    for (unsigned i = 0; i < region->width; i++) {
        if (position[i] > region->corner[i])
            return false;
        weight += region->weights[i] * position[i];
    }
    return weight <= region->max_weight;
}

static size_t count_ranks(const struct region *region)
{
    return (region->width - 1) * (region->max_weight + 1);
}

/* How many ways counters i, i + 1, ... have to weigh at most `weight`. */
static uint64_t count_from(const struct region *region, const uint64_t *ranks, unsigned i,
                           uint64_t weight)
{
    if (i == region->width - 1)
        return smaller(region->corner[i], weight / region->weights[i]) + 1;
    const uint64_t *row = ranks + i * (region->max_weight + 1);
    uint64_t too_much = (region->corner[i] + 1) * region->weights[i];
    return row[weight] - (weight >= too_much ? row[weight - too_much] : 0);
}

/*
 * Positions are stored in lexicographic order. Row i of *ranks holds count_from(i) for each weight,
 * as it would be if the corner did not limit counter i. Returns UINT64_MAX for too many.
 */
static uint64_t count_positions(const struct region *region, uint64_t **ranks)
{
    if (region->max_weight > (region->width > 1 ? MAX_RANKED_WEIGHT : MAX_POSITIONS))
        return UINT64_MAX;
    *ranks = calloc(count_ranks(region) + 1, sizeof **ranks);
    if (!*ranks)
        return UINT64_MAX;
    for (unsigned i = region->width - 1; i-- > 0;) {
        if (count_from(region, *ranks, i + 1, region->max_weight) > MAX_POSITIONS)
            return UINT64_MAX;
        uint64_t *row = *ranks + i * (region->max_weight + 1);
        for (uint64_t weight = 0; weight <= region->max_weight; weight++)
            row[weight] = count_from(region, *ranks, i + 1, weight) +
                          (weight >= region->weights[i] ? row[weight - region->weights[i]] : 0);
    }
    return count_from(region, *ranks, 0, region->max_weight);
}

bool region_fits(const struct region *region, uint64_t max_positions, uint64_t max_nbytes)
{
    uint64_t *ranks = NULL;
    uint64_t npositions = count_positions(region, &ranks);
    free(ranks);
    return npositions <= smaller(max_positions, MAX_POSITIONS) &&
           npositions * sizeof(uint16_t) + count_ranks(region) * sizeof *ranks <= max_nbytes;
}

static inline uint16_t *entry_of(const struct vector_table *table, const uint64_t *position)
{
    const struct region *region = &table->region;
    const uint64_t *row = table->ranks;
    uint64_t weight_left = region->max_weight;
    uint64_t index = position[region->width - 1];
    for (unsigned i = 0; i + 1 < region->width; i++, row += region->max_weight + 1) {
        index += row[weight_left];
        weight_left -= region->weights[i] * position[i];
        index -= row[weight_left];
    }
    return &table->entries[index];
}

uint16_t vector_table_at(const struct vector_table *table, const uint64_t *position)
{
    return (uint16_t)(*entry_of(table, position) - 1);
}

struct filler {
    struct vector_table *table;
    const struct vector_rules *rules;
    struct option_values options;
    struct buffer waiting; /* a stack of positions; recursion would overflow on a long game */
};

/* Enters a position's value, or else pushes the options that it waits for. */
static bool try_position(struct filler *filler, const uint64_t *position)
{
    const struct vector_rules *rules = filler->rules;
    size_t depth = filler->waiting.nbytes;
    filler->options.round++;
    for (size_t move = 0; move < rules->nmoves; move++) {
        uint64_t option[MAX_WIDTH] = {0};
        if (!vector_move(rules, move, position, option))
            continue;
        uint16_t entry = *entry_of(filler->table, option);
        if (entry)
            options_add(&filler->options, (uint16_t)(entry - 1));
        else if (!buffer_append(&filler->waiting, option, rules->width * sizeof *option))
            return false;
    }
    if (filler->waiting.nbytes == depth)
        *entry_of(filler->table, position) = (uint16_t)(options_mex(&filler->options) + 1);
    return true;
}

static bool solve_position(struct filler *filler, const uint64_t *goal)
{
    struct buffer *waiting = &filler->waiting;
    size_t position_nbytes = filler->rules->width * sizeof *goal;
    while (!*entry_of(filler->table, goal)) {
        if (!try_position(filler, goal))
            return false;
        while (waiting->nbytes > 0) {
            uint64_t top[MAX_WIDTH] = {0};
            memcpy(top, waiting->bytes + waiting->nbytes - position_nbytes, position_nbytes);
            if (*entry_of(filler->table, top))
                waiting->nbytes -= position_nbytes;
            else if (!try_position(filler, top))
                return false;
        }
    }
    return true;
}

/* Like box_next, but it skips what lies outside the region. */
static bool region_next(const struct region *region, const uint64_t *corner, uint64_t *position)
{
    for (unsigned i = region->width; i-- > 0; position[i] = 0)
        if (position[i]++ < corner[i] && region_has(region, position))
            return true;
    return false;
}

bool vector_table_build(struct vector_table *table, const struct vector_rules *rules,
                        const struct region *region, const uint64_t *corner,
                        const struct observer *observer, grundy_error *error)
{
    vector_table_free(table);
    table->region = *region;
    table->npositions = count_positions(region, &table->ranks);
    if (table->npositions <= MAX_POSITIONS)
        table->entries = calloc(table->npositions, sizeof *table->entries);

    struct filler filler = {.table = table, .rules = rules};
    uint64_t position[MAX_WIDTH] = {0};
    bool solved = table->entries;
    for (uint64_t n = 1; solved; n++) {
        solved = solve_position(&filler, position);
        if (!region_next(region, corner, position))
            break;
        if (n % 65536 == 0)
            observer_progress(observer, "table", n, table->npositions);
    }
    buffer_free(&filler.waiting);
    if (!solved)
        vector_table_free(table);
    return solved || fail_memory(error);
}

void vector_table_free(struct vector_table *table)
{
    free(table->ranks);
    free(table->entries);
    table->ranks = NULL;
    table->entries = NULL;
    table->npositions = 0;
}
