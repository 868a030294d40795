/* A shape gives each vertex a list of predecessors. The first make a tree. */
#include "problem/generate/shapes.h"

#include "base/hash_table.h"

#define NO_VERTEX UINT64_MAX

enum { EDGES_PER_CYCLE = 8 };

static uint64_t layer_width(uint64_t nvertices)
{
    return UINT64_C(1) << (highest_bit(nvertices | 1) + 1) / 2;
}

/* The root is a layer of its own. */
static uint64_t predecessor(enum shape shape, uint64_t vertex, uint64_t index, uint64_t nvertices,
                            struct random key)
{
    const uint64_t width = layer_width(nvertices);
    const uint64_t layer = (vertex - 1) / width;
    if (index >= vertex)
        return NO_VERTEX;
    switch (shape) {
    case SHAPE_STAR:
        return index;
    case SHAPE_BINARY:
        return index < highest_bit(vertex + 1) ? ((vertex + 1) >> (index + 1)) - 1 : NO_VERTEX;
    case SHAPE_LAYERS:
        if (layer == 0 || index >= width)
            return index == 0 ? 0 : NO_VERTEX;
        return 1 + (layer - 1) * width + (random_branch(key, vertex).state + index) % width;
    default:
        return vertex - 1 - index;
    }
}

uint64_t parent_in(enum shape shape, uint64_t vertex, uint64_t nvertices, struct random *random)
{
    if (shape == SHAPE_DENSE)
        return random_in(random, (struct range){0, smaller(vertex - 1, highest_bit(nvertices))});
    return predecessor(shape, vertex, 0, nvertices, (struct random){random_next(random)});
}

struct edge_list {
    struct buffer *pairs;
    struct hash_table seen;
    uint64_t nvertices, count;
    struct random key;
    bool lacks_memory;
};

static bool wants_more(const struct edge_list *list)
{
    return list->seen.count < list->count && !list->lacks_memory;
}

static void add_pair(struct edge_list *list, uint64_t from, uint64_t to)
{
    const uint64_t pair[] = {from, to};
    if (wants_more(list) && !hash_table_find(&list->seen, pair, 2))
        list->lacks_memory = !hash_table_add(&list->seen, pair, 2, 0) ||
                             !buffer_append(list->pairs, pair, sizeof pair);
}

/* With a coin, only about half of those beyond the tree, so that the values follow no pattern. */
static void add_predecessors(struct edge_list *list, enum shape shape, struct random *coin,
                             bool may_cycle)
{
    bool has_any = true;
    for (uint64_t index = 0; has_any; index++) {
        has_any = false;
        for (uint64_t to = index + 1; to < list->nvertices && wants_more(list); to++) {
            const uint64_t from = predecessor(shape, to, index, list->nvertices, list->key);
            const bool is_extra = coin && index > 0;
            has_any |= from != NO_VERTEX;
            if (from == NO_VERTEX || (is_extra && random_next(coin) % 2))
                continue;
            const bool turns = is_extra && may_cycle && random_next(coin) % EDGES_PER_CYCLE == 0;
            add_pair(list, turns ? to : from, turns ? from : to);
        }
    }
}

bool shape_edges(enum shape shape, uint64_t nvertices, uint64_t count, bool may_cycle,
                 struct random *random, struct buffer *pairs)
{
    struct edge_list list = {pairs, .nvertices = nvertices, count, {random_next(random)}};
    if (shape != SHAPE_DENSE) {
        add_predecessors(&list, shape, random, may_cycle);
        add_predecessors(&list, shape, NULL, false);
    }
    for (uint64_t to = 1; to < nvertices && wants_more(&list); to++)
        for (uint64_t from = to; from-- > 0;)
            add_pair(&list, from, to);
    for (uint64_t from = 0; may_cycle && from < nvertices && wants_more(&list); from++)
        for (uint64_t to = 0; to <= from; to++)
            add_pair(&list, from, to);
    hash_table_free(&list.seen);
    return !list.lacks_memory;
}
