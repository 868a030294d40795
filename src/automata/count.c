#include "automata/count.h"

#include "automata/function.h"
#include "base/residue.h"

enum { STEPS_PER_LETTER = 4, STEPS_PER_PATH = 80, KEY_LENGTH = 3 };

/* Paths that agree in this can go on in the same ways. It is the key of a table. */
struct path {
    uint32_t state;
    /* A bit for each argument: do its digits so far equal those of that end of its range? */
    uint16_t on_low, on_high;
    uint64_t result[2]; /* what the digits so far are worth, low half first */
};

_Static_assert(sizeof(struct path) == KEY_LENGTH * sizeof(uint64_t), "a key has no padding");

/* The paths of one length. An entry's value is the index of its count. */
struct layer {
    struct hash_table paths;
    struct buffer counts;
};

struct counter {
    const struct automaton *automaton;
    const struct census *census;
    uint8_t lows[MAX_ARGUMENTS][MAX_DIGITS], highs[MAX_ARGUMENTS][MAX_DIGITS];
    uint64_t place; /* that is being read */
    uint128 weight; /* of that place, up to the limit on results */
    grundy_error *error;
};

static void free_layer(struct layer *layer)
{
    hash_table_free(&layer->paths);
    buffer_free(&layer->counts);
}

static uint128 *count_of(const struct layer *layer, const struct hash_entry *entry)
{
    return (uint128 *)buffer_items(&layer->counts) + entry->value;
}

static struct path path_of(const struct hash_entry *entry)
{
    struct path path;
    memcpy(&path, entry->numbers, sizeof path);
    return path;
}

static uint128 result_of(struct path path)
{
    return (uint128)path.result[1] << 64 | path.result[0];
}

static bool add_paths(const struct counter *counter, struct layer *layer, struct path path,
                      uint128 count)
{
    const struct census *census = counter->census;
    uint64_t key[KEY_LENGTH];
    memcpy(key, &path, sizeof key);
    meter_charge(census->meter, STEPS_PER_PATH);
    const struct hash_entry *entry = hash_table_find(&layer->paths, key, KEY_LENGTH);
    if (entry) {
        *count_of(layer, entry) = residue_add(*count_of(layer, entry), count, census->modulus);
        return true;
    }
    if (hash_table_next_nbytes(&layer->paths, KEY_LENGTH) + layer->counts.capacity >
        census->max_nbytes / 2)
        return fail(counter->error, GRUNDY_OUT_OF_REACH,
                    "this count takes too much memory; raise --max-memory");
    return (hash_table_add(&layer->paths, key, KEY_LENGTH, (uint32_t)layer->paths.count) &&
            buffer_append(&layer->counts, &count, sizeof count)) ||
           fail_memory(counter->error);
}

/* False if the letter leads out of a range, or to no accepting state. */
static bool follow(const struct counter *counter, struct path *path, uint32_t letter)
{
    const unsigned radix = counter->automaton->all->digits.radix;
    const bool is_leading = counter->place >= MAX_DIGITS;
    path->state = automaton_step(counter->automaton, path->state, letter);
    if (path->state == counter->automaton->dead)
        return false;
    for (unsigned i = 0; i < counter->census->narguments; i++, letter /= radix) {
        const unsigned digit = letter % radix;
        const unsigned low = is_leading ? 0 : counter->lows[i][counter->place];
        const unsigned high = is_leading ? 0 : counter->highs[i][counter->place];
        if ((path->on_low >> i & 1 && digit < low) || (path->on_high >> i & 1 && digit > high))
            return false;
        path->on_low &= (uint16_t) ~((digit != low) << i);
        path->on_high &= (uint16_t) ~((digit != high) << i);
    }
    uint128 result = result_of(*path) + letter * counter->weight;
    result = result < counter->census->result_limit ? result : counter->census->result_limit;
    memcpy(path->result, &result, sizeof result);
    return true;
}

static bool read_place(struct counter *counter, struct layer *layer)
{
    const struct automaton *automaton = counter->automaton;
    const uint128 weight = digits_weight(automaton->all->digits, counter->place);
    counter->weight = weight ? weight : counter->census->result_limit;
    struct layer next = {0};
    bool goes_on = true;
    for (const struct hash_entry *entry = NULL;
         goes_on && (entry = hash_table_next(&layer->paths, entry));) {
        goes_on = meter_spend(counter->census->meter,
                              (uint64_t)STEPS_PER_LETTER * automaton->nletters, counter->error);
        for (uint32_t letter = 0; goes_on && letter < automaton->nletters; letter++) {
            struct path path = path_of(entry);
            goes_on = !follow(counter, &path, letter) ||
                      add_paths(counter, &next, path, *count_of(layer, entry));
        }
    }
    free_layer(layer);
    *layer = next;
    return goes_on;
}

static bool list_accepted(const struct counter *counter, const struct layer *layer,
                          struct buffer *counts)
{
    for (const struct hash_entry *entry = NULL; (entry = hash_table_next(&layer->paths, entry));) {
        const struct result_count found = {result_of(path_of(entry)), *count_of(layer, entry)};
        if (counter->automaton->accepts[path_of(entry).state] &&
            !buffer_append(counts, &found, sizeof found))
            return fail_memory(counter->error);
    }
    return true;
}

bool automaton_count(const struct automaton *automaton, const struct census *census,
                     struct buffer *counts, grundy_error *error)
{
    const struct digits digits = automaton->all->digits;
    struct counter counter = {automaton, census, .error = error};
    for (unsigned i = 0; i < census->narguments; i++) {
        digits_spell(digits, census->ranges[i].low, counter.lows[i]);
        counter.place =
            larger(counter.place, digits_spell(digits, census->ranges[i].high, counter.highs[i]));
    }
    /* A result that was longer still would repeat a state, and so not be the only one. */
    if (count_bits(automaton->variables) > census->narguments)
        counter.place += automaton->nstates;
    struct layer layer = {0};
    const struct path start = {.on_low = UINT16_MAX, .on_high = UINT16_MAX};
    bool counted = add_paths(&counter, &layer, start, residue_of(1, census->modulus));
    while (counted && counter.place-- > 0)
        counted = read_place(&counter, &layer);
    counted = counted && list_accepted(&counter, &layer, counts);
    free_layer(&layer);
    return counted;
}
