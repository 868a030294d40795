/*
 * Depth first, on a stack of our own: recursion would overflow on a long play. A listing of options
 * cannot be paused, so it is begun again once the unknown ones that it met are solved. It may push
 * one of those at first, and twice as many each time, which bounds both the stack and the repeats.
 */
#include "games/search/search.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>

#include "games/search/marks.h"
#include "games/search/slide.h"

enum {
    LISTING_STEPS = 40,
    OPTION_STEPS = 8,
    HASH_STEPS = 36,
    NEW_ENTRY_STEPS = 360,
    SUM_STEPS = 50, /* to make the key of a sum; and then for each of its numbers: */
    NUMBER_STEPS = 8
};

/* A search under way. It stays with its game, so that many small searches are cheap. */
struct walk {
    struct game *game;
    struct meter *meter;
    grundy_error *error;
    struct buffer stack;
    uint64_t nsolved;

    /* The position whose options are being listed: */
    struct buffer top;
    struct buffer sums; /* keys of options that wait to be looked up, each after its length */
    size_t nsums;
    const uint64_t *component; /* that is being moved in */
    size_t length;
    bool is_lone; /* it has no other component */
    uint64_t npushes, max_pushes;
    bool is_paused, failed;
    struct marks marks;
};

/* It lies on the stack just after its key. */
struct frame {
    uint32_t count;
    uint32_t max_pushes; /* 0 until it has been entered */
};

static const char too_many[] = "too many positions can be reached from this one to search them";

struct meter search_meter(const struct game *game, uint64_t budget)
{
    return meter_of(&game->settings, budget,
                    "too many positions can be reached from this one to search them; "
                    "--max-heap N lifts that limit for numbers up to N");
}

static bool fail_repeat(const uint64_t *numbers, size_t count, grundy_error *error)
{
    char text[MAX_WIDTH * (DECIMAL_MAX_DIGITS + 1)];
    char *out = text;
    for (size_t i = 0; i < smaller(count, MAX_WIDTH); i++) {
        out = decimal_put(out, numbers[i]);
        *out++ = ' ';
    }
    return fail(error, GRUNDY_BAD_INPUT,
                "play can come back to the position %.*s%s, so a game might never end",
                (int)(out - text - 1), text, count > MAX_WIDTH ? " ..." : "");
}

static bool push(struct walk *walk, const uint64_t *key, size_t count)
{
    if (count > MAX_SEARCHED_NUMBERS)
        return fail(walk->error, GRUNDY_OUT_OF_REACH, "%s; %s", too_many,
                    bound_advice(BOUND_FIXED));
    uint64_t *end = buffer_reserve(&walk->stack, (count + 1) * sizeof *key);
    if (!end)
        return fail_memory(walk->error);
    for (size_t i = 0; i < count; i++)
        end[i] = key[i];
    *(struct frame *)(end + count) = (struct frame){(uint32_t)count, 0};
    walk->stack.nbytes += (count + 1) * sizeof *key;
    walk->npushes++;
    return true;
}

static struct frame *top_frame(const struct walk *walk)
{
    return (struct frame *)(void *)(walk->stack.bytes + walk->stack.nbytes) - 1;
}

static const uint64_t *key_of(const struct frame *frame)
{
    return (const uint64_t *)frame - frame->count;
}

static void pop(struct walk *walk)
{
    walk->stack.nbytes -= (top_frame(walk)->count + 1) * sizeof(uint64_t);
}

/* XORs in the key's cell, or pushes the key. */
static bool add_value(struct walk *walk, const uint64_t *key, size_t count, uint32_t *sum)
{
    struct store *store = &walk->game->searched;
    const uint32_t *boxed = store_boxed(store, key, count);
    const uint32_t cell = boxed ? *boxed : store_get(store, key, count);
    meter_charge(walk->meter, boxed ? 0 : HASH_STEPS);
    store->credit += !boxed;
    *sum ^= cell;
    return cell == CELL_ON_PATH ? fail_repeat(key, count, walk->error)
                                : cell || push(walk, key, count);
}

static bool goes_on(struct walk *walk, bool has_succeeded)
{
    walk->failed = !has_succeeded;
    walk->is_paused = walk->npushes >= walk->max_pushes;
    return !walk->failed && !walk->is_paused;
}

static bool look_up_sums(struct walk *walk)
{
    const uint64_t *const first = buffer_numbers(&walk->sums);
    const uint64_t *const end = first + buffer_count(&walk->sums);
    walk->sums.nbytes = walk->nsums = 0;
    for (const uint64_t *at = first; at < end; at += 1 + *at)
        hash_table_prefetch(&walk->game->searched.outside, at + 1, *at, true);
    for (const uint64_t *at = first; at < end; at += 1 + *at) {
        uint32_t value = 0;
        if (!goes_on(walk, add_value(walk, at + 1, *at, &value)))
            return false;
        marks_add(&walk->marks, value);
    }
    return true;
}

/* In misère play an option is a whole position. A batch of them waits for memory together. */
static bool take_sum(struct walk *walk, const uint64_t *counters, size_t count)
{
    const size_t nbefore = buffer_count(&walk->top);
    const struct play play = {.before = walk->component, .after = counters, .nafter = count};
    const size_t nafter = nbefore - walk->length + count;
    uint64_t *entry = buffer_reserve(&walk->sums, (1 + nafter) * sizeof *entry);
    if (!entry)
        return goes_on(walk, fail_memory(walk->error));
    *entry = nafter;
    search_key_after(buffer_numbers(&walk->top), nbefore, walk->length, play, entry + 1);
    walk->sums.nbytes += (1 + nafter) * sizeof *entry;
    hash_table_prefetch(&walk->game->searched.outside, entry + 1, nafter, false);
    meter_charge(walk->meter, SUM_STEPS + NUMBER_STEPS * nbefore);
    return ++walk->nsums < 2 * BATCH || look_up_sums(walk);
}

/* Marks its value, or pushes what has none. False to end the listing. */
static bool take_option(void *context, const uint64_t *counters, size_t count)
{
    struct walk *walk = context;
    uint32_t value = 0;
    bool added = meter_spend(walk->meter, OPTION_STEPS, walk->error);
    if (added && walk->game->settings.misere && !(walk->is_lone && count == walk->length))
        return take_sum(walk, counters, count);
    for (size_t i = 0; added && i + walk->length <= count; i += walk->length)
        added = add_value(walk, counters + i, walk->length, &value);
    marks_add(&walk->marks, value);
    return goes_on(walk, added);
}

static bool take_block(void *context, const struct options *options)
{
    struct walk *walk = context;
    const struct store *store = &walk->game->searched;
    const bool may_be_boxed =
        store->cells &&
        (!walk->game->settings.misere || (walk->is_lone && options->ncolumns == store->width));
    uint64_t counters[MAX_MOVE_NUMBERS];
    walk->failed = !meter_foresee(walk->meter, options->live.count, 1, walk->error);
    for (uint64_t at = 0; !walk->failed && at < options->live.count;) {
        if (may_be_boxed)
            at = marks_add_boxed(&walk->marks, store, options, at, walk->meter);
        for (uint64_t end = smaller(at + BATCH, options->live.count); at < end; at++)
            if (option_at(options, lane_at(options->live, at), counters) &&
                !take_option(walk, counters, options->ncolumns))
                return false;
        walk->failed = !meter_spend(walk->meter, 2 * BATCH, walk->error);
    }
    return !walk->failed;
}

static bool take_play(void *walk, const struct play *play)
{
    return take_option(walk, play->after, play->nafter);
}

static bool list_component(struct walk *walk)
{
    struct game *game = walk->game;
    const struct option_taker taker = {take_option, take_block, .context = walk};
    const bool listed =
        game->class->offer_options
            ? game->class->offer_options(game, walk->component, &taker, walk->meter, walk->error)
            : game->class->each_option(game, walk->component, walk->length,
                                       (struct play_visitor){take_play, .context = walk},
                                       walk->error);
    return (listed || walk->is_paused) && !walk->failed;
}

/* Marks the values of the top frame's options, or pushes some that have none. */
static bool list_options(struct walk *walk, struct frame *frame)
{
    const size_t count = frame->count;
    walk->top.nbytes = walk->sums.nbytes = walk->nsums = walk->npushes = 0;
    walk->is_paused = false;
    walk->max_pushes = frame->max_pushes;
    frame->max_pushes = (uint32_t)smaller(2 * walk->max_pushes, UINT32_MAX);
    walk->length = component_length(walk->game, count);
    walk->is_lone = count == walk->length;
    marks_clear(&walk->marks);
    if (!buffer_append(&walk->top, key_of(frame), count * sizeof(uint64_t)))
        return fail_memory(walk->error);
    const uint64_t *numbers = buffer_numbers(&walk->top);
    for (size_t i = 0; i < count && !walk->is_paused; i += walk->length) {
        walk->component = numbers + i;
        if ((i == 0 || memcmp(numbers + i, numbers + i - walk->length, 8 * walk->length) != 0) &&
            !list_component(walk))
            return false;
    }
    return walk->is_paused || look_up_sums(walk) || !walk->failed;
}

/* The first option is most often the smallest, and so the best to solve first. */
static void reverse_frames(struct walk *walk, size_t nbytes_below, size_t count)
{
    uint64_t *low = (void *)(walk->stack.bytes + nbytes_below);
    uint64_t *high = (uint64_t *)top_frame(walk) - count;
    for (; low < high; low += count + 1, high -= count + 1) {
        for (size_t i = 0; i < count; i++) {
            uint64_t number = low[i];
            low[i] = high[i];
            high[i] = number;
        }
    }
}

static bool enter(struct walk *walk, struct frame *frame, uint32_t *cell)
{
    struct store *store = &walk->game->searched;
    const uint64_t most_nbytes = walk->game->settings.max_memory_nbytes;
    const uint64_t nbytes = store_next_nbytes(store, frame->count) + walk->stack.nbytes;
    if (nbytes > most_nbytes)
        return fail(walk->error, GRUNDY_OUT_OF_REACH, "%s; %s", too_many,
                    bound_advice(BOUND_BY_MEMORY));
    if (!cell && !store_add(store, key_of(frame), frame->count, CELL_ON_PATH, most_nbytes - nbytes))
        return fail_memory(walk->error);
    if (cell)
        *cell = CELL_ON_PATH;
    meter_charge(walk->meter, cell ? 0 : NEW_ENTRY_STEPS);
    frame->max_pushes = 1;
    return true;
}

static bool close_frame(struct walk *walk)
{
    const struct settings *settings = &walk->game->settings;
    const struct frame *frame = top_frame(walk);
    uint32_t *cell = store_find(&walk->game->searched, key_of(frame), frame->count);
    uint32_t mex = marks_mex(&walk->marks);
    if (settings->misere)
        mex = mex > 0 || !marks_have(&walk->marks, 1);
    meter_charge(walk->meter, mex / 4);
    if (mex == walk->marks.count && !marks_grow(&walk->marks))
        return fail_memory(walk->error);
    assert(cell && *cell == CELL_ON_PATH);
    *cell = CELL_KNOWN | mex;
    pop(walk);
    if (++walk->nsolved % 65536 == 0)
        observer_progress(&settings->observer, "search", walk->nsolved, 0);
    return true;
}

/* Closes the top frame, or pushes some of the options that it waits for. */
static bool step(struct walk *walk)
{
    const size_t nbytes_below = walk->stack.nbytes;
    struct frame *frame = top_frame(walk);
    const size_t count = frame->count;
    if (!frame->max_pushes) {
        uint32_t *cell = store_find(&walk->game->searched, key_of(frame), count);
        if (cell && *cell) {
            pop(walk);
            return true;
        }
        if (!enter(walk, frame, cell))
            return false;
    }
    if (!meter_spend(walk->meter, LISTING_STEPS, walk->error) || !list_options(walk, frame))
        return false;
    if (walk->npushes > 1 && !walk->game->settings.misere)
        reverse_frames(walk, nbytes_below, count);
    return walk->npushes > 0 || close_frame(walk);
}

/* A value in the box may rest on entries outside it, so only a store without one can forget. */
static void give_up(struct walk *walk, size_t first_offset, bool may_go_on_later)
{
    struct store *store = &walk->game->searched;
    if (!store->cells && !may_go_on_later) {
        hash_table_truncate(&store->outside, first_offset);
        walk->stack.nbytes = 0;
    }
    for (; walk->stack.nbytes; pop(walk))
        if (top_frame(walk)->max_pushes)
            *store_find(store, key_of(top_frame(walk)), top_frame(walk)->count) = 0;
}

static bool foresee(const struct game *game, const uint64_t *key, size_t count, struct meter *meter,
                    grundy_error *error)
{
    const size_t length = component_length(game, count);
    for (size_t i = 0; game->class->least_options && i < count; i += length)
        if (!meter_foresee(meter, game->class->least_options(key + i, length), OPTION_STEPS, error))
            return false;
    return true;
}

bool search_within(struct game *game, const uint64_t *key, size_t count, struct meter *meter,
                   grundy_error *error)
{
    if (!game->walk && !(game->walk = calloc(1, sizeof *game->walk)))
        return fail_memory(error);
    struct walk *walk = game->walk;
    const size_t first_offset = game->searched.outside.entries.nbytes;
    const uint64_t worked_before = meter->spent - meter->unworked;
    walk->game = game;
    walk->meter = meter;
    walk->error = error;
    walk->failed = false;
    game->searched.width = game->width;
    bool solved = foresee(game, key, count, meter, error) &&
                  (walk->marks.count || marks_grow(&walk->marks) || fail_memory(error)) &&
                  push(walk, key, count);
    bool is_outrun = false;
    while (solved && !is_outrun && walk->stack.nbytes) {
        solved = step(walk);
        const uint64_t nsteps = game->nsteps + meter->spent - meter->unworked - worked_before;
        is_outrun = solved && game->class->outruns_search && nsteps >= game->pause_nsteps &&
                    game->class->outruns_search(game, nsteps);
    }
    if (!solved || walk->stack.nbytes)
        give_up(walk, first_offset, !solved && error->status == GRUNDY_CANCELLED);
    if (walk->stack.capacity > 1 << 16)
        buffer_free(&walk->stack);
    game->nsteps += meter->spent - meter->unworked - worked_before;
    return solved;
}

/* A search may reach far fewer components than a box has, so it first gets a part of the box's
 * cost. */
static bool search_or_slide(struct game *game, const uint64_t *component, grundy_error *error)
{
    struct meter meter = search_meter(game, DEFAULT_BUDGET);
    const uint64_t cost = slide_cost(game, component);
    if (cost > meter.budget)
        return false;
    struct meter trial = meter;
    trial.budget = cost / 16;
    trial.spent = game->nsteps - smaller(game->nsteps, game->swept_nsteps);
    if (search_within(game, component, game->width, &trial, error))
        return true;
    const bool has_slid =
        error->status == GRUNDY_OUT_OF_REACH && slide_to(game, component, &meter, error);
    game->swept_nsteps = game->nsteps += meter.spent;
    return has_slid;
}

bool search_in_budget(struct game *game, const uint64_t *key, size_t count, grundy_error *error)
{
    const uint64_t max_heap = game->settings.max_heap;
    for (size_t i = 0; i < count; i++)
        if (key[i] > max_heap && max_heap < MAX_HEAP_LIMIT)
            return fail(error, GRUNDY_OUT_OF_REACH,
                        "%" PRIu64 " is beyond the search, which ends at %" PRIu64 "; %s", key[i],
                        max_heap, bound_advice(BOUND_BY_HEAP));
    struct meter meter = search_meter(game, DEFAULT_BUDGET);
    return (count == game->width && search_or_slide(game, key, error)) ||
           search_within(game, key, count, &meter, error);
}

void search_free(struct game *game)
{
    struct walk *walk = game->walk;
    store_free(&game->searched);
    if (!walk)
        return;
    buffer_free(&walk->stack);
    buffer_free(&walk->top);
    buffer_free(&walk->sums);
    free(walk->marks.stamps);
    free(walk);
}
