/*
 * Depth first, on a stack of our own: recursion would overflow on a long play. A listing of options
 * cannot be paused, so it is begun again once the unknown ones that it met are solved. It may push
 * one of those at first, and twice as many each time, which bounds both the stack and the repeats.
 */
#include "games/search/search.h"

#include <inttypes.h>

#define ON_PATH UINT64_MAX       /* in place of a value */
#define SEEN (UINT64_C(1) << 63) /* above every value, since one is at most a count of options */
#define NOT_ENTERED SIZE_MAX

/* These end a failing search in seconds. */
enum { DEFAULT_MAX_POSITIONS = 1 << 21, DEFAULT_MAX_OPTIONS = 1 << 26 };

/* It lies on the stack just after its key. */
struct frame {
    size_t count, offset;
    size_t max_pushes;
};

struct walk {
    struct game *game;
    struct search_limits *limits;
    struct buffer stack;
    struct buffer values; /* of the top frame's options */
    struct buffer key;
    const struct sparse_entry *top;
    size_t npushes, max_pushes;
    uint64_t npositions, noptions;
    bool failed;
    grundy_error *error;
};

/* Marks each value in the top bit of the place that it names, and so needs no other memory. */
static uint64_t mex_in_place(uint64_t *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if ((values[i] & ~SEEN) < count)
            values[values[i] & ~SEEN] |= SEEN;
    uint64_t mex = 0;
    while (mex < count && values[mex] & SEEN)
        mex++;
    return mex;
}

bool fail_to_search(enum bound bound, grundy_error *error)
{
    return fail(error, GRUNDY_OUT_OF_REACH,
                "too many positions can be reached from this one to search them; %s",
                bound == BOUND_BY_HEAP ? "--max-heap N lifts that limit for numbers up to N"
                                       : bound_advice(bound));
}

static bool fail_at_limit(const struct walk *walk, enum bound bound)
{
    walk->limits->bound = bound;
    return fail_to_search(bound, walk->error);
}

bool fail_repeat(const uint64_t *numbers, size_t count, grundy_error *error)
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

/* Keys are short, and nearly sorted. */
static void insert_component(uint64_t *key, size_t count, const uint64_t *component, size_t length)
{
    for (; count > 0; count -= length) {
        const uint64_t *last = key + count - length;
        size_t i = 0;
        while (i + 1 < length && last[i] == component[i])
            i++;
        if (last[i] <= component[i])
            break;
        for (i = 0; i < length; i++)
            key[count + i] = last[i];
    }
    for (size_t i = 0; i < length; i++)
        key[count + i] = component[i];
}

bool search_key(const struct game *game, const uint64_t *numbers, size_t count,
                const struct play *play, struct buffer *key)
{
    size_t length = component_length(game, count);
    size_t nadded = play ? play->nafter : 0;
    size_t nkept = 0;
    key->nbytes = 0;
    uint64_t *out = buffer_reserve(key, (count + nadded) * sizeof *out);
    for (size_t i = 0; out && i < count + nadded; i += length) {
        if (i < count && play && numbers + i == play->before)
            continue;
        insert_component(out, nkept, i < count ? numbers + i : play->after + (i - count), length);
        nkept += length;
    }
    key->nbytes = nkept * sizeof *out;
    return out;
}

static bool push(struct walk *walk, const uint64_t *key, size_t count)
{
    struct frame frame = {count, NOT_ENTERED, 1};
    if (count > MAX_SEARCHED_NUMBERS)
        return fail_at_limit(walk, BOUND_FIXED);
    walk->npushes++;
    return (buffer_append(&walk->stack, key, count * sizeof *key) &&
            buffer_append(&walk->stack, &frame, sizeof frame)) ||
           fail_memory(walk->error);
}

/* XORs in the key's value, or pushes the key. */
static bool add_value(struct walk *walk, const uint64_t *key, size_t count, uint64_t *sum)
{
    const struct sparse_entry *entry = sparse_table_find(&walk->game->searched, key, count);
    if (!entry)
        return push(walk, key, count);
    *sum ^= entry->value;
    return entry->value != ON_PATH || fail_repeat(key, count, walk->error);
}

static bool take_option(struct walk *walk, const struct play *play)
{
    const struct game *game = walk->game;
    uint64_t value = 0;
    if ((walk->noptions += 1 + walk->top->count / 8) > walk->limits->max_options)
        return fail_at_limit(walk, BOUND_BY_HEAP);
    if (game->settings.misere) {
        if (!search_key(game, walk->top->numbers, walk->top->count, play, &walk->key))
            return fail_memory(walk->error);
        if (!add_value(walk, buffer_numbers(&walk->key), buffer_count(&walk->key), &value))
            return false;
    } else {
        for (size_t i = 0, length = walk->top->count; i < play->nafter; i += length)
            if (!add_value(walk, play->after + i, length, &value))
                return false;
    }
    return buffer_push(&walk->values, value) || fail_memory(walk->error);
}

static bool visit_option(void *context, const struct play *play)
{
    struct walk *walk = context;
    walk->failed = !take_option(walk, play);
    return !walk->failed && walk->npushes < walk->max_pushes;
}

static bool list_options(struct walk *walk)
{
    const struct game *game = walk->game;
    const uint64_t *numbers = walk->top->numbers;
    size_t length = component_length(game, walk->top->count);
    walk->values.nbytes = walk->npushes = 0;
    for (size_t i = 0; i < walk->top->count && walk->npushes < walk->max_pushes; i += length) {
        if (i > 0 && !memcmp(numbers + i, numbers + i - length, length * sizeof *numbers))
            continue;
        if (!game->class->each_option(game, numbers + i, length,
                                      (struct play_visitor){visit_option, .context = walk},
                                      walk->error) ||
            walk->failed)
            return false;
    }
    return true;
}

static bool enter(struct walk *walk, struct frame *frame, const uint64_t *key)
{
    struct sparse_table *table = &walk->game->searched;
    const struct settings *settings = &walk->game->settings;
    if (walk->npositions++ == walk->limits->max_positions)
        return fail_at_limit(walk, BOUND_BY_HEAP);
    if (sparse_table_next_nbytes(table, frame->count) + walk->stack.nbytes + walk->values.nbytes >
        settings->max_memory_nbytes)
        return fail_at_limit(walk, BOUND_BY_MEMORY);
    if (walk->npositions % 65536 == 0)
        observer_progress(&settings->observer, "search", walk->npositions, 0);
    if (is_cancelled(&settings->observer))
        return fail_cancelled(walk->error);
    frame->offset = table->entries.nbytes;
    return sparse_table_add(table, key, frame->count, ON_PATH) || fail_memory(walk->error);
}

/* Closes the top frame, or pushes some of the options that it waits for. */
static bool step(struct walk *walk)
{
    struct sparse_table *table = &walk->game->searched;
    struct frame *frame = (struct frame *)(void *)(walk->stack.bytes + walk->stack.nbytes) - 1;
    const uint64_t *key = (const uint64_t *)frame - frame->count;
    size_t nbytes_below = (size_t)((const char *)key - walk->stack.bytes);
    if (frame->offset == NOT_ENTERED && sparse_table_find(table, key, frame->count)) {
        walk->stack.nbytes = nbytes_below;
        return true;
    }
    if (frame->offset == NOT_ENTERED && !enter(walk, frame, key))
        return false;
    struct sparse_entry *entry = sparse_table_at(table, frame->offset);
    walk->top = entry;
    walk->max_pushes = frame->max_pushes;
    frame->max_pushes *= 2;
    if (!list_options(walk))
        return false;
    if (walk->npushes > 0)
        return true;
    entry->value = mex_in_place(buffer_numbers(&walk->values), buffer_count(&walk->values));
    if (walk->game->settings.misere)
        entry->value = entry->value > 0 || walk->values.nbytes == 0;
    walk->stack.nbytes = nbytes_below;
    return true;
}

static bool is_hopeless(const struct game *game, const uint64_t *key, size_t count,
                        const struct search_limits *limits)
{
    size_t length = component_length(game, count);
    for (size_t i = 0; game->class->least_options && i < count; i += length)
        if (game->class->least_options(key + i, length) > limits->max_options)
            return true;
    return false;
}

bool search_within(struct game *game, const uint64_t *key, size_t count,
                   struct search_limits *limits, grundy_error *error)
{
    struct walk walk = {.game = game, .limits = limits, .error = error};
    size_t first_offset = game->searched.entries.nbytes;
    bool solved = is_hopeless(game, key, count, limits) ? fail_at_limit(&walk, BOUND_BY_HEAP)
                                                        : push(&walk, key, count);
    while (solved && walk.stack.nbytes)
        solved = step(&walk);
    if (!solved)
        sparse_table_truncate(&game->searched, first_offset);
    buffer_free(&walk.stack);
    buffer_free(&walk.values);
    buffer_free(&walk.key);
    return solved;
}

bool check_search_start(const uint64_t *numbers, size_t count, const struct settings *settings,
                        grundy_error *error)
{
    for (size_t i = 0; i < count; i++)
        if (numbers[i] > settings->max_heap && settings->max_heap < MAX_HEAP_LIMIT)
            return fail(error, GRUNDY_OUT_OF_REACH,
                        "%" PRIu64 " is beyond the search, which ends at %" PRIu64 "; %s",
                        numbers[i], settings->max_heap, bound_advice(BOUND_BY_HEAP));
    return true;
}

bool search_key_in_budget(struct game *game, const uint64_t *key, size_t count, grundy_error *error)
{
    struct search_limits limits = {DEFAULT_MAX_POSITIONS, DEFAULT_MAX_OPTIONS, BOUND_BY_HEAP};
    if (game->settings.max_heap != MAX_HEAP_UNSET)
        limits = (struct search_limits){UINT64_MAX, UINT64_C(1) << 40, BOUND_BY_HEAP};
    return check_search_start(key, count, &game->settings, error) &&
           search_within(game, key, count, &limits, error);
}
