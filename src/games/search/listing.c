#include "games/search/listing.h"

#include <inttypes.h>

enum {
    HASH_STEPS = 36,
    SUM_STEPS = 50, /* to make the key of a sum; and then for each of its numbers: */
    NUMBER_STEPS = 8,
    SORTED_STEPS = 100,
    OPTIONS_PER_PUSH = 16,
    MAX_NAMED_NUMBERS = 24
};

static bool write_key(const struct game *game, const uint64_t *key, size_t count,
                      struct buffer *text)
{
    bool written = true;
    if (game->class->has_arrays) {
        struct buffer list = {0};
        written = unpack_list(key, count, &list) &&
                  write_list(buffer_numbers(&list), buffer_count(&list), MAX_NAMED_NUMBERS, text);
        buffer_free(&list);
        return written;
    }
    for (size_t i = 0; written && i < smaller(count, MAX_WIDTH); i++)
        written = buffer_printf(text, "%s%" PRIu64, i ? " " : "", key[i]);
    return written && buffer_printf(text, "%s", count > MAX_WIDTH ? " ..." : "");
}

static bool fail_repeat(const struct walk *walk, const uint64_t *key, size_t count)
{
    struct buffer text = {0};
    if (write_key(walk->game, key, count, &text))
        fail(walk->error, GRUNDY_BAD_INPUT,
             "play can come back to the position %s, so a game might never end", text.bytes);
    else
        fail_memory(walk->error);
    buffer_free(&text);
    return false;
}

bool walk_push(struct walk *walk, const uint64_t *key, size_t count)
{
    if (count > MAX_SEARCHED_NUMBERS)
        return fail_too_many(BOUND_FIXED, walk->error);
    uint64_t *end = buffer_reserve(&walk->stack, (count + 1) * sizeof *key);
    if (!end)
        return fail_memory(walk->error);
    for (size_t i = 0; i < count; i++)
        end[i] = key[i];
    *(struct frame *)(end + count) = (struct frame){(uint16_t)count, 0, 0};
    walk->stack.nbytes += (count + 1) * sizeof *key;
    walk->npushes++;
    return true;
}

static uint32_t look_up(struct walk *walk, const uint64_t *key, size_t count)
{
    struct store *store = &walk->game->searched;
    const uint32_t *boxed = store_boxed(store, key, count);
    meter_charge(walk->meter, boxed ? 0 : HASH_STEPS);
    store->credit += !boxed;
    return boxed ? *boxed : store_get(store, key, count);
}

static bool push_unsolved(struct walk *walk, const uint64_t *key, size_t count, uint32_t cell)
{
    return cell == CELL_ON_PATH ? fail_repeat(walk, key, count) : walk_push(walk, key, count);
}

/* XORs in the key's cell, or pushes the key. */
static bool add_value(struct walk *walk, const uint64_t *key, size_t count, uint32_t *sum)
{
    const uint32_t cell = look_up(walk, key, count);
    *sum ^= cell;
    return cell & CELL_KNOWN || push_unsolved(walk, key, count, cell);
}

static bool goes_on(struct walk *walk, bool has_succeeded)
{
    walk->failed = !has_succeeded;
    walk->is_paused = walk->npushes >= walk->max_pushes;
    return !walk->failed && !walk->is_paused;
}

static bool look_up_waiting(struct walk *walk)
{
    const uint64_t *const first = buffer_numbers(&walk->waiting);
    const uint64_t *const end = first + buffer_count(&walk->waiting);
    walk->waiting.nbytes = walk->nwaiting = 0;
    for (const uint64_t *at = first; at < end; at += 1 + *at)
        hash_table_prefetch(&walk->game->searched.outside, at + 1, *at, true);
    for (const uint64_t *at = first; at < end; at += 1 + *at) {
        uint32_t value = 0;
        if (!goes_on(walk, add_value(walk, at + 1, *at, &value)))
            return false;
        if (value & CELL_KNOWN)
            marks_add(&walk->marks, value);
    }
    return true;
}

/* Where an option's key is to be written. NULL for lack of memory. */
static uint64_t *room_to_wait(struct walk *walk, size_t count)
{
    uint64_t *entry = buffer_reserve(&walk->waiting, (1 + count) * sizeof *entry);
    if (!entry)
        return NULL;
    *entry = count;
    walk->waiting.nbytes += (1 + count) * sizeof *entry;
    return entry + 1;
}

/* A batch of options waits for memory together. */
static bool wait_with_others(struct walk *walk, const uint64_t *key, size_t count)
{
    hash_table_prefetch(&walk->game->searched.outside, key, count, false);
    return ++walk->nwaiting < 2 * BATCH || look_up_waiting(walk);
}

static bool take_key(struct walk *walk, const uint64_t *key, size_t count)
{
    uint64_t *room = room_to_wait(walk, count);
    if (!room)
        return goes_on(walk, fail_memory(walk->error));
    memcpy(room, key, count * sizeof *key);
    return wait_with_others(walk, room, count);
}

/* In misère play an option is a whole position. */
static bool take_sum(struct walk *walk, const uint64_t *counters, size_t count)
{
    const uint64_t *before = buffer_numbers(&walk->top);
    const size_t nbefore = buffer_count(&walk->top);
    const struct play play = {.before = walk->component, .after = counters, .nafter = count};
    const size_t nafter = nbefore - walk->length + count;
    meter_charge(walk->meter, SUM_STEPS + NUMBER_STEPS * nbefore);
    if (walk->game->class->has_arrays || count > MAX_MOVE_NUMBERS) {
        meter_charge(walk->meter, SORTED_STEPS * nafter);
        return search_key(walk->game, before, nbefore, &play, &walk->key)
                   ? take_key(walk, buffer_numbers(&walk->key), nafter)
                   : goes_on(walk, fail_memory(walk->error));
    }
    uint64_t *room = room_to_wait(walk, nafter);
    if (!room)
        return goes_on(walk, fail_memory(walk->error));
    search_key_after(before, nbefore, walk->length, play, room);
    return wait_with_others(walk, room, nafter);
}

/* Any option may be the last that matters, so few are pushed: only enough to keep the repeated
 * listings linear. */
static bool take_outcome(struct walk *walk, const uint64_t *key, size_t count)
{
    const uint32_t cell = count                         ? look_up(walk, key, count)
                          : walk->game->settings.misere ? CELL_WON
                                                        : CELL_LOST;
    walk->max_pushes = 1 + walk->noptions++ / OPTIONS_PER_PUSH;
    walk->has_loss |= cell_is_loss(cell);
    if (!goes_on(walk, cell_has_outcome(cell) || push_unsolved(walk, key, count, cell)))
        return false;
    walk->is_paused = walk->has_loss && !walk->wants_all;
    return !walk->is_paused;
}

/* Marks its value, or pushes what has none. False to end the listing. */
static bool take_option(void *context, const uint64_t *counters, size_t count)
{
    struct walk *walk = context;
    const struct game *game = walk->game;
    if (!meter_spend(walk->meter, OPTION_STEPS, walk->error))
        return goes_on(walk, false);
    if (walk->quest != QUEST_VALUE)
        return take_outcome(walk, counters, count);
    const bool is_one = is_one_component(game, counters, count);
    if (game->settings.misere && !(walk->is_lone && is_one))
        return take_sum(walk, counters, count);
    if (game->class->has_arrays && is_one)
        return take_key(walk, counters, count);
    uint32_t value = 0;
    const uint64_t npushes = walk->npushes;
    bool added = true;
    for (size_t i = 0, length = 0; added && i < count; i += length) {
        length = component_length(game, counters + i, count - i);
        added = add_value(walk, counters + i, length, &value);
    }
    walk->waits_for_parts |= walk->npushes > npushes;
    marks_add(&walk->marks, value);
    return goes_on(walk, added);
}

static bool take_block(void *context, const struct options *options)
{
    struct walk *walk = context;
    const struct store *store = &walk->game->searched;
    const bool may_be_boxed =
        store->cells && walk->quest == QUEST_VALUE &&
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

bool walk_list_options(struct walk *walk, struct frame *frame)
{
    const size_t count = frame->count;
    walk->top.nbytes = walk->waiting.nbytes = walk->nwaiting = walk->npushes = 0;
    walk->noptions = 0;
    walk->is_paused = walk->has_loss = walk->waits_for_parts = false;
    walk->max_pushes = frame->max_pushes;
    frame->max_pushes = (uint32_t)smaller(2 * walk->max_pushes, UINT32_MAX);
    walk->is_lone = is_one_component(walk->game, key_of(frame), count);
    marks_clear(&walk->marks);
    if (!buffer_append(&walk->top, key_of(frame), count * sizeof(uint64_t)))
        return fail_memory(walk->error);
    const uint64_t *numbers = buffer_numbers(&walk->top);
    for (size_t i = 0, last = 0; i < count && !walk->is_paused; last = i, i += walk->length) {
        walk->component = numbers + i;
        walk->length = component_length(walk->game, numbers + i, count - i);
        if ((i == 0 || memcmp(numbers + i, numbers + last, 8 * walk->length) != 0) &&
            !list_component(walk))
            return false;
    }
    return walk->is_paused || look_up_waiting(walk) || !walk->failed;
}
