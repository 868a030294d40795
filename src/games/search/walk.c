/*
 * Depth first, on a stack of our own: recursion would overflow on a long play. A listing of options
 * cannot be paused, so it is begun again once the unknown ones that it met are solved. It may push
 * one of those at first, and twice as many each time, which bounds both the stack and the repeats.
 */
#include "games/search/walk.h"

#include <assert.h>
#include <stdlib.h>

#include "games/search/listing.h"

enum { LISTING_STEPS = 40, NEW_ENTRY_STEPS = 360, TALLIED_WORDS = 256 /* pushed at once */ };
enum { MAX_ARRAY_MOVES = 1 << 20 };

static struct frame *top_frame(const struct walk *walk)
{
    return (struct frame *)(void *)(walk->stack.bytes + walk->stack.nbytes) - 1;
}

static void pop(struct walk *walk)
{
    walk->stack.nbytes -= (top_frame(walk)->count + 1) * sizeof(uint64_t);
}

static void reverse_words(uint64_t *low, uint64_t *end)
{
    for (; end - low > 1; low++) {
        const uint64_t word = *low;
        *low = *--end;
        *end = word;
    }
}

/* The first option is most often the smallest, and so the best to solve first. */
static void reverse_frames(struct walk *walk, size_t nbytes_below)
{
    uint64_t *const low = (void *)(walk->stack.bytes + nbytes_below);
    uint64_t *const top = (uint64_t *)top_frame(walk) + 1;
    for (uint64_t *end = top; end > low;) {
        struct frame frame;
        memcpy(&frame, end - 1, sizeof frame);
        reverse_words(end - 1 - frame.count, end);
        end -= 1 + frame.count;
    }
    reverse_words(low, top);
}

static bool has_tallies(const struct walk *walk)
{
    return walk->game->class->has_arrays && walk->quest == QUEST_VALUE;
}

static uint64_t *top_tally(const struct walk *walk)
{
    return buffer_numbers(&walk->tallies) + buffer_count(&walk->tallies) - 1;
}

/* Values from 64 on matter only if all those below are there, and that is LIST_AGAIN. */
static void add_to_tally(const struct walk *walk, uint32_t cell)
{
    if (walk->tallies.nbytes && cell - CELL_KNOWN < 64)
        *top_tally(walk) |= UINT64_C(1) << (cell - CELL_KNOWN);
}

static void begin_tally(const struct walk *walk)
{
    uint64_t tally = walk->is_paused || walk->waits_for_parts ? LIST_AGAIN : 0;
    for (uint32_t value = 0; value < 64; value++)
        tally |= (uint64_t)(walk->marks.stamps[value] == walk->marks.stamp) << value;
    *top_tally(walk) = tally;
}

/* Most likely an array's numbers grow without end, and the whole budget would be slow to show it.
 */
static bool check_depth(const struct walk *walk)
{
    const struct game *game = walk->game;
    return walk->depth <= MAX_ARRAY_MOVES || !game->class->has_arrays ||
           game->settings.max_heap != MAX_HEAP_UNSET ||
           fail(walk->error, GRUNDY_OUT_OF_REACH,
                "play can go on for more than %d moves, and may never end; --max-heap lifts that "
                "limit",
                MAX_ARRAY_MOVES);
}

static bool enter(struct walk *walk, struct frame *frame, uint32_t *cell)
{
    struct store *store = &walk->game->searched;
    const uint64_t most_nbytes = walk->game->settings.max_memory_nbytes;
    const uint64_t nbytes =
        store_next_nbytes(store, frame->count) + walk->stack.nbytes + walk->tallies.nbytes;
    if (!check_depth(walk))
        return false;
    if (nbytes > most_nbytes)
        return fail_too_many(BOUND_BY_MEMORY, walk->error);
    if (!cell && !store_add(store, key_of(frame), frame->count, CELL_ON_PATH, most_nbytes - nbytes))
        return fail_memory(walk->error);
    if (cell) {
        frame->old_cell = (uint16_t)*cell;
        *cell = CELL_ON_PATH;
        walk->has_reopened = true;
    }
    meter_charge(walk->meter, cell ? 0 : NEW_ENTRY_STEPS);
    walk->depth++;
    frame->max_pushes = 1 + (has_tallies(walk) ? TALLIED_WORDS / (frame->count + 1U) : 0);
    return !has_tallies(walk) || buffer_push(&walk->tallies, LIST_AGAIN) ||
           fail_memory(walk->error);
}

static void close_frame(struct walk *walk, uint32_t result)
{
    const struct frame *frame = top_frame(walk);
    uint32_t *cell = store_find(&walk->game->searched, key_of(frame), frame->count);
    assert(cell && *cell == CELL_ON_PATH);
    *cell = result;
    walk->depth--;
    pop(walk);
    walk->tallies.nbytes -= has_tallies(walk) ? sizeof(uint64_t) : 0;
    add_to_tally(walk, result);
    if (++walk->nsolved % 65536 == 0)
        observer_progress(&walk->game->settings.observer, "search", walk->nsolved, 0);
}

static bool close_with_value(struct walk *walk)
{
    uint32_t mex = marks_mex(&walk->marks);
    if (walk->game->settings.misere)
        mex = mex > 0 || !marks_have(&walk->marks, 1);
    meter_charge(walk->meter, mex / 4);
    if (mex == walk->marks.count && !marks_grow(&walk->marks))
        return fail_memory(walk->error);
    close_frame(walk, CELL_KNOWN | mex);
    return true;
}

static bool close_by_tally(struct walk *walk)
{
    marks_clear(&walk->marks);
    for (uint64_t tally = *top_tally(walk); tally; tally &= tally - 1)
        marks_add(&walk->marks, lowest_bit(tally));
    return close_with_value(walk);
}

static bool wants_all_wins(const struct walk *walk, const struct frame *frame)
{
    return walk->quest == QUEST_ALL_WINS && (const void *)key_of(frame) == walk->stack.bytes;
}

/* Options are solved in order, so one that has just lost is the first. Those after it are dropped.
 */
static void win_by_loss(struct walk *walk)
{
    if (!walk->stack.nbytes)
        return;
    const size_t nbytes = walk->stack.nbytes;
    while (!top_frame(walk)->max_pushes)
        pop(walk);
    if (wants_all_wins(walk, top_frame(walk)))
        walk->stack.nbytes = nbytes;
    else
        close_frame(walk, CELL_WON);
}

static void close_with_outcome(struct walk *walk)
{
    const bool wins = walk->has_loss || (walk->game->settings.misere && walk->noptions == 0);
    close_frame(walk, !wins ? CELL_LOST : walk->is_paused ? CELL_WON : CELL_ALL_WINS);
    if (!wins)
        win_by_loss(walk);
}

static bool is_solved(const struct walk *walk, uint32_t cell)
{
    return walk->quest == QUEST_VALUE
               ? cell & CELL_KNOWN
               : cell_has_outcome(cell) && !(cell == CELL_WON && walk->wants_all);
}

/* Closes the top frame, or pushes some of the options that it waits for. */
static bool step(struct walk *walk)
{
    const size_t nbytes_below = walk->stack.nbytes;
    const bool has_values = walk->quest == QUEST_VALUE;
    struct frame *frame = top_frame(walk);
    walk->wants_all = wants_all_wins(walk, frame);
    if (!frame->max_pushes) {
        uint32_t *cell = store_find(&walk->game->searched, key_of(frame), frame->count);
        if (cell && is_solved(walk, *cell)) {
            pop(walk);
            add_to_tally(walk, *cell);
            if (!has_values && cell_is_loss(*cell))
                win_by_loss(walk);
            return true;
        }
        if (!enter(walk, frame, cell))
            return false;
    } else if (has_tallies(walk) && *top_tally(walk) != LIST_AGAIN) {
        return close_by_tally(walk);
    }
    if (!meter_spend(walk->meter, LISTING_STEPS, walk->error) || !walk_list_options(walk, frame))
        return false;
    if (walk->npushes > 1 && !(has_values && walk->game->settings.misere))
        reverse_frames(walk, nbytes_below);
    if (walk->npushes > 0 && has_tallies(walk))
        begin_tally(walk);
    if (walk->npushes == 0 && !has_values)
        close_with_outcome(walk);
    return walk->npushes > 0 || !has_values || close_with_value(walk);
}

/* A cell in the box, or an older one, may rest on the new entries. Otherwise they are forgotten. */
static void give_up(struct walk *walk, size_t first_offset, bool may_go_on_later)
{
    struct store *store = &walk->game->searched;
    if (!store->cells && !walk->has_reopened && !may_go_on_later) {
        hash_table_truncate(&store->outside, first_offset);
        walk->stack.nbytes = 0;
    }
    for (; walk->stack.nbytes; pop(walk))
        if (top_frame(walk)->max_pushes)
            *store_find(store, key_of(top_frame(walk)), top_frame(walk)->count) =
                top_frame(walk)->old_cell;
}

static bool foresee(const struct game *game, const uint64_t *key, size_t count, struct meter *meter,
                    grundy_error *error)
{
    for (size_t i = 0, length = 0; game->class->least_options && i < count; i += length) {
        length = component_length(game, key + i, count - i);
        if (!meter_foresee(meter, game->class->least_options(key + i, length), OPTION_STEPS, error))
            return false;
    }
    return true;
}

/* Slides put values into the store too. */
static bool make_room_for_values(struct walk *walk)
{
    while (walk->marks.count <= walk->game->swept_bits)
        if (!marks_grow(&walk->marks))
            return fail_memory(walk->error);
    return true;
}

bool walk_from(struct game *game, enum quest quest, const uint64_t *key, size_t count,
               struct meter *meter, grundy_error *error)
{
    if (!game->walk && !(game->walk = calloc(1, sizeof *game->walk)))
        return fail_memory(error);
    struct walk *walk = game->walk;
    const size_t first_offset = game->searched.outside.entries.nbytes;
    const uint64_t worked_before = meter->spent - meter->unworked;
    walk->game = game;
    walk->meter = meter;
    walk->error = error;
    walk->quest = quest;
    walk->tallies.nbytes = walk->depth = 0;
    walk->failed = walk->has_reopened = false;
    game->searched.has_sums |= game->class->has_arrays;
    game->searched.width = game->width;
    bool solved = foresee(game, key, count, meter, error) && make_room_for_values(walk) &&
                  walk_push(walk, key, count);
    bool is_outrun = false;
    while (solved && !is_outrun && walk->stack.nbytes) {
        solved = step(walk);
        const uint64_t nsteps = game->nsteps + meter->spent - meter->unworked - worked_before;
        is_outrun = solved && quest == QUEST_VALUE && game->class->outruns_search &&
                    nsteps >= game->pause_nsteps && game->class->outruns_search(game, nsteps);
    }
    if (!solved || walk->stack.nbytes)
        give_up(walk, first_offset, !solved && error->status == GRUNDY_CANCELLED);
    if (walk->stack.capacity > 1 << 16) {
        buffer_free(&walk->stack);
        buffer_free(&walk->tallies);
    }
    game->nsteps += meter->spent - meter->unworked - worked_before;
    return solved;
}

void walk_free(struct walk *walk)
{
    if (!walk)
        return;
    buffer_free(&walk->stack);
    buffer_free(&walk->tallies);
    buffer_free(&walk->top);
    buffer_free(&walk->key);
    buffer_free(&walk->waiting);
    free(walk->marks.stamps);
    free(walk);
}
