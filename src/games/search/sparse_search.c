/* Depth first, on a stack of our own: recursion would overflow on a long play. */
#include "games/search/sparse_search.h"

#include "base/arithmetic.h"

#define ON_PATH UINT64_MAX /* in place of a value */
#define SEEN                                                                                       \
    (UINT64_C(1) << 63) /* above every value, since a value is at most a count of options */

/* A position that waits for the option of its move `next`. */
struct frame {
    uint64_t next;
    size_t entry, first_value;
};

struct walk {
    struct sparse_table *table;
    struct sparse_search *search;
    size_t first_entry;
    struct buffer frames;
    struct buffer values; /* of the options so far, frame after frame */
    grundy_error *error;
};

/* Marks each value in the top bit of the place that it names, and so needs no other memory. */
static uint64_t mex_in_place(uint64_t *values, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++)
        if ((values[i] & ~SEEN) < end - first)
            values[first + (values[i] & ~SEEN)] |= SEEN;
    uint64_t mex = 0;
    while (first + mex < end && values[first + mex] & SEEN)
        mex++;
    return mex;
}

static bool fail_at_limit(const struct walk *walk, enum bound bound)
{
    walk->search->bound = bound;
    return fail(walk->error, GRUNDY_OUT_OF_REACH,
                "too many positions can be reached from this one; %s", bound_advice(bound));
}

static bool fail_repeat(const struct walk *walk, const uint64_t *position)
{
    char text[MAX_WIDTH * (DECIMAL_MAX_DIGITS + 1)];
    char *out = text;
    for (unsigned i = 0; i < walk->table->width; i++) {
        out = decimal_put(out, position[i]);
        *out++ = ' ';
    }
    return fail(walk->error, GRUNDY_BAD_INPUT,
                "play can come back to the position %.*s, so a game might never end",
                (int)(out - text - 1), text);
}

static bool enter(struct walk *walk, const uint64_t *position)
{
    struct sparse_table *table = walk->table;
    const struct sparse_search *search = walk->search;
    struct frame frame = {.entry = table->count, .first_value = buffer_count(&walk->values)};
    size_t nadded = table->count - walk->first_entry;
    size_t stack_nbytes = walk->frames.nbytes + sizeof frame + walk->values.nbytes;
    if (table->count == SPARSE_MAX_COUNT)
        return fail_at_limit(walk, BOUND_FIXED);
    if (nadded == search->max_positions)
        return fail_at_limit(walk, BOUND_BY_HEAP);
    if (sparse_table_next_nbytes(table) + stack_nbytes > search->max_nbytes)
        return fail_at_limit(walk, BOUND_BY_MEMORY);
    if ((nadded + 1) % 65536 == 0)
        observer_progress(search->observer, "search", nadded, 0);
    return (sparse_table_add(table, position, ON_PATH) &&
            buffer_append(&walk->frames, &frame, sizeof frame)) ||
           fail_memory(walk->error);
}

/* Takes the top frame's next option, or enters a component that it waits for, or closes it. */
static bool step(struct walk *walk)
{
    const struct sparse_table *table = walk->table;
    struct frame *top = (struct frame *)(void *)(walk->frames.bytes + walk->frames.nbytes) - 1;
    uint64_t *entry = sparse_table_entry(table, top->entry);
    struct sparse_option option;
    option.move = top->next;
    if (!walk->search->find_option(walk->search->rules, entry, &option)) {
        entry[table->width] = mex_in_place(buffer_numbers(&walk->values), top->first_value,
                                           buffer_count(&walk->values));
        walk->values.nbytes = top->first_value * sizeof(uint64_t);
        walk->frames.nbytes -= sizeof *top;
        return true;
    }
    top->next = option.move;
    uint64_t sum = 0;
    for (size_t i = 0; i < option.ncomponents; i++) {
        const uint64_t *component = option.numbers + i * table->width;
        const uint64_t *value = sparse_table_find(table, component);
        if (!value)
            return enter(walk, component);
        if (*value == ON_PATH)
            return fail_repeat(walk, component);
        sum ^= *value;
    }
    top->next++;
    return buffer_push(&walk->values, sum) || fail_memory(walk->error);
}

bool sparse_solve(struct sparse_table *table, struct sparse_search *search,
                  const uint64_t *position, grundy_error *error)
{
    struct walk walk = {
        .table = table, .search = search, .first_entry = table->count, .error = error};
    bool solved = sparse_table_find(table, position) || enter(&walk, position);
    while (solved && walk.frames.nbytes)
        solved = step(&walk);
    if (!solved)
        sparse_table_truncate(table, walk.first_entry);
    buffer_free(&walk.frames);
    buffer_free(&walk.values);
    return solved;
}
