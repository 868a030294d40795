#include "games/vector/table.h"

#include <stdlib.h>
#include <string.h>

#include "base/arithmetic.h"

/* These two keep the sums in count_positions below 2^64. */
#define MAX_RANKED_WEIGHT (UINT64_C(1) << 22)
#define MAX_POSITIONS (UINT64_C(1) << 40)

enum { LEAST_STACK_NBYTES = 1 << 20, STEPS_PER_COUNT = 200, STEPS_PER_RANK = 24 };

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

bool region_can_be_ranked(const struct region *region)
{
    return region->max_weight <= (region->width > 1 ? MAX_RANKED_WEIGHT : MAX_POSITIONS);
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
 * Positions are stored in lexicographic order. Row i of `ranks` holds count_from(i) for each
 * weight, as it would be if the corner did not limit counter i. Returns UINT64_MAX for too many.
 */
static uint64_t count_positions(const struct region *region, uint64_t *ranks)
{
    for (unsigned i = region->width - 1; i-- > 0;) {
        if (count_from(region, ranks, i + 1, region->max_weight) > MAX_POSITIONS)
            return UINT64_MAX;
        uint64_t *row = ranks + i * (region->max_weight + 1);
        for (uint64_t weight = 0; weight <= region->max_weight; weight++)
            row[weight] = count_from(region, ranks, i + 1, weight) +
                          (weight >= region->weights[i] ? row[weight - region->weights[i]] : 0);
    }
    return count_from(region, ranks, 0, region->max_weight);
}

/* False for lack of memory. */
static bool rank_positions(const struct region *region, uint64_t **ranks, uint64_t *npositions)
{
    *npositions = UINT64_MAX;
    if (!region_can_be_ranked(region))
        return true;
    *ranks = calloc(count_ranks(region) + 1, sizeof **ranks);
    if (*ranks)
        *npositions = count_positions(region, *ranks);
    return *ranks;
}

bool region_count(const struct region *region, uint64_t *npositions)
{
    uint64_t *ranks = NULL;
    bool counted = rank_positions(region, &ranks, npositions);
    free(ranks);
    return counted;
}

enum room region_room(const struct region *region, uint64_t max_positions, uint64_t max_nbytes,
                      uint64_t *nsteps)
{
    uint64_t npositions = 0;
    if (!region_can_be_ranked(region) || count_ranks(region) * sizeof(uint64_t) > max_nbytes)
        return ROOM_TOO_SMALL;
    *nsteps += STEPS_PER_COUNT + STEPS_PER_RANK * count_ranks(region);
    if (!region_count(region, &npositions))
        return ROOM_UNKNOWN;
    bool fits =
        npositions <= smaller(max_positions, MAX_POSITIONS) &&
        npositions * sizeof(uint16_t) + count_ranks(region) * sizeof(uint64_t) <= max_nbytes;
    return fits ? ROOM_ENOUGH : ROOM_TOO_SMALL;
}

/* The entry of a position plus some changes, or NULL if they take a counter below 0. */
static inline __attribute__((always_inline)) uint16_t *entry_after(const struct vector_table *table,
                                                                   unsigned width,
                                                                   const uint64_t *position,
                                                                   const int32_t *changes)
{
    const struct region *region = &table->region;
    for (unsigned i = 0; i < width; i++)
        if ((int64_t)position[i] + changes[i] < 0)
            return NULL;
    const uint64_t *row = table->ranks;
    uint64_t weight_left = region->max_weight;
    uint64_t index = position[width - 1] + (uint64_t)changes[width - 1];
    for (unsigned i = 0; i + 1 < width; i++, row += region->max_weight + 1) {
        index += row[weight_left];
        weight_left -= region->weights[i] * (position[i] + (uint64_t)changes[i]);
        index -= row[weight_left];
    }
    return &table->entries[index];
}

static const int32_t no_changes[MAX_WIDTH];

uint16_t vector_table_at(const struct vector_table *table, const uint64_t *position)
{
    return (uint16_t)(*entry_after(table, table->region.width, position, no_changes) - 1);
}

/* A position that waits for the option of its move `next`. */
struct frame {
    uint16_t *entry;
    size_t next;
    uint64_t seen; /* the options' values so far, if they are below 64 */
    uint64_t position[MAX_WIDTH];
};

struct filler {
    const struct vector_table *table;
    const struct vector_rules *rules;
    struct option_values options;
    struct buffer frames; /* a stack; recursion would overflow on a long game */
    uint64_t max_stack_nbytes;
    const grundy_watcher *watcher;
};

static uint16_t large_mex(struct filler *filler, const uint64_t *position)
{
    const struct vector_rules *rules = filler->rules;
    filler->options.round++;
    for (size_t move = 0; move < rules->nmoves; move++) {
        const uint16_t *entry =
            entry_after(filler->table, rules->width, position, rules->moves[move]);
        if (entry)
            options_add(&filler->options, (uint16_t)(*entry - 1));
    }
    return options_mex(&filler->options);
}

/* Enters the frame's value and returns NULL, or else returns the entry that it must wait for. */
static inline __attribute__((always_inline)) uint16_t *advance(struct filler *filler,
                                                               unsigned width, struct frame *frame)
{
    const struct vector_rules *rules = filler->rules;
    uint64_t seen = frame->seen;
    for (size_t move = frame->next; move < rules->nmoves; move++) {
        uint16_t *entry = entry_after(filler->table, width, frame->position, rules->moves[move]);
        if (entry && !*entry) {
            frame->next = move;
            frame->seen = seen;
            return entry;
        }
        if (entry && *entry <= 64)
            seen |= UINT64_C(1) << (*entry - 1);
    }
    if (!seen && vector_ends_in_win(rules, frame->position))
        seen = 1;
    *frame->entry =
        (uint16_t)(1 + (~seen ? lowest_bit(~seen) : large_mex(filler, frame->position)));
    return NULL;
}

static inline __attribute__((always_inline)) bool
solve_with_width(struct filler *filler, unsigned width, const uint64_t *goal)
{
    struct buffer *frames = &filler->frames;
    const uint64_t *from = goal;
    const int32_t *changes = no_changes;
    uint16_t *wanted = entry_after(filler->table, width, goal, changes);
    while (!*wanted) {
        struct frame *top = (void *)(frames->bytes + frames->nbytes);
        frames->nbytes += sizeof *top;
        top->entry = wanted;
        top->next = top->seen = 0;
        for (unsigned i = 0; i < width; i++)
            top->position[i] = from[i] + (uint64_t)changes[i];
        for (; !(wanted = advance(filler, width, top)); top--)
            if ((frames->nbytes -= sizeof *top) == 0)
                return true;
        top =
            frames->nbytes > filler->max_stack_nbytes ? NULL : buffer_reserve(frames, sizeof *top);
        if (!top || is_cancelled(filler->watcher))
            return false;
        from = top[-1].position;
        changes = filler->rules->moves[top[-1].next];
    }
    return true;
}

/* The stack must have room for one frame. The commonest widths get loops that compilers unroll. */
static bool solve_position(struct filler *filler, const uint64_t *goal)
{
    switch (filler->rules->width) {
    case 2:
        return solve_with_width(filler, 2, goal);
    case 3:
        return solve_with_width(filler, 3, goal);
    case 4:
        return solve_with_width(filler, 4, goal);
    default:
        return solve_with_width(filler, filler->rules->width, goal);
    }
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
                        const struct region *region, const uint64_t *corner, struct game *game,
                        grundy_error *error)
{
    const struct settings *settings = &game->settings;
    vector_table_free(table);
    table->region = *region;
    if (rank_positions(region, &table->ranks, &table->npositions) &&
        table->npositions <= MAX_POSITIONS)
        table->entries = calloc(table->npositions, sizeof *table->entries);

    struct filler filler = {.table = table,
                            .rules = rules,
                            .max_stack_nbytes =
                                larger(settings->max_memory_nbytes, LEAST_STACK_NBYTES),
                            .watcher = &settings->observer};
    uint64_t position[MAX_WIDTH] = {0};
    bool solved = table->entries && buffer_reserve(&filler.frames, sizeof(struct frame));
    for (uint64_t n = 1; solved; n++) {
        solved = solve_position(&filler, position);
        if (!region_next(region, corner, position))
            break;
        if (n % 65536 == 0 &&
            !observer_progress(&settings->observer, "table", n, table->npositions))
            solved = false;
    }
    game->nsteps += solved ? table->npositions * vector_position_steps(rules) : 0;
    bool too_deep = filler.frames.nbytes > filler.max_stack_nbytes;
    buffer_free(&filler.frames);
    if (!solved)
        vector_table_free(table);
    if (too_deep)
        return fail(
            error, GRUNDY_OUT_OF_REACH,
            "this game's plays are too long to follow within the budget; raise --max-memory");
    return solved || (is_cancelled(&settings->observer) ? fail_cancelled : fail_memory)(error);
}

void vector_table_free(struct vector_table *table)
{
    free(table->ranks);
    free(table->entries);
    table->ranks = NULL;
    table->entries = NULL;
    table->npositions = 0;
}
