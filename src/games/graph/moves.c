/*
 * Solving keeps no lists of successors, so the first few questions are answered by a pass over all
 * edges. Once those have cost enough, the lists are built; and later, the long ones are sorted.
 */
#include <stdlib.h>
#include <string.h>

#include "games/graph/solving.h"

#define NO_RANK (~(uint128)0)

/* What building and sorting the lists cost, in steps of a scan. */
enum { BUILD_STEPS_PER_EDGE = 8, SORT_STEPS_PER_EDGE = 16 };

static void *build_successors(const struct game *game)
{
    return lists_build((const struct graph *)game, FROM, 1);
}

/* NULL if the caller must pass over all edges. */
static const struct lists *successors_of(const struct graph *graph)
{
    size_t nsteps = edges_listed(graph);
    if (!lazy_index_get(&graph->successors) && nsteps >= LONG_SCAN)
        lazy_index_charge(&graph->successors, nsteps, BUILD_STEPS_PER_EDGE * nsteps,
                          build_successors, &graph->game);
    return lazy_index_get(&graph->successors);
}

/* Vertices are ordered by value, and then by label. */
static uint128 rank_of(uint64_t value, uint64_t label)
{
    return (uint128)value << 64 | label;
}

static uint128 vertex_rank(const struct graph *graph, uint32_t vertex)
{
    return rank_of(graph->values[vertex], graph_label(graph, vertex));
}

struct ranked {
    uint64_t label;
    uint32_t value, vertex;
};

static int compare_ranked(const void *a, const void *b)
{
    const struct ranked *x = a;
    const struct ranked *y = b;
    return (rank_of(x->value, x->label) > rank_of(y->value, y->label)) -
           (rank_of(x->value, x->label) < rank_of(y->value, y->label));
}

static bool sort_list(const struct graph *graph, struct list list, uint32_t *sorted)
{
    struct ranked *ranked = malloc(list.count * sizeof *ranked);
    if (!ranked)
        return false;
    for (size_t i = 0; i < list.count; i++)
        ranked[i] = (struct ranked){graph_label(graph, list.items[i]), graph->values[list.items[i]],
                                    list.items[i]};
    qsort(ranked, list.count, sizeof *ranked, compare_ranked);
    for (size_t i = 0; i < list.count; i++)
        sorted[i] = ranked[i].vertex;
    free(ranked);
    return true;
}

/* The places of short lists are never touched, and so take no memory. */
static void *sort_successors(const struct game *game)
{
    const struct graph *graph = (const struct graph *)game;
    const struct lists *successors = lazy_index_get(&graph->successors);
    uint32_t *sorted = malloc(graph->nedges * sizeof *sorted);
    for (uint32_t from = 0; sorted && from < graph->nindices; from++) {
        struct list list = list_of(successors, from);
        if (list.count >= LONG_SCAN && !sort_list(graph, list, sorted + successors->first[from])) {
            free(sorted);
            return NULL;
        }
    }
    return sorted;
}

static inline uint128 better(const struct graph *graph, uint128 best, uint32_t vertex,
                             uint128 least)
{
    if (graph->values[vertex] != least >> 64)
        return best;
    uint128 rank = vertex_rank(graph, vertex);
    return rank >= least && rank < best ? rank : best;
}

/* These give the least rank from `least` on, if it has the same value; else one of another value.
 */
static uint128 scan_edges(const struct graph *graph, uint32_t from, uint128 least)
{
    uint128 best = NO_RANK;
    for (size_t i = 0; i < edges_listed(graph); i++)
        if (leaves(edges_of(graph)[i], from))
            best = better(graph, best, edges_of(graph)[i].ends[TO], least);
    return best;
}

static uint128 bisect(const struct graph *graph, const uint32_t *sorted, size_t count,
                      uint128 least)
{
    const uint32_t *end = sorted + count;
    for (; count > 0; count /= 2)
        sorted += vertex_rank(graph, sorted[(count - 1) / 2]) < least ? (count + 1) / 2 : 0;
    return sorted < end ? vertex_rank(graph, *sorted) : NO_RANK;
}

static uint128 search_list(const struct graph *graph, const struct lists *successors, uint32_t from,
                           uint128 least)
{
    struct list list = list_of(successors, from);
    if (list.count >= LONG_SCAN) {
        const uint32_t *sorted = lazy_index_get(&graph->sorted);
        if (sorted)
            return bisect(graph, sorted + successors->first[from], list.count, least);
        lazy_index_charge(&graph->sorted, list.count, SORT_STEPS_PER_EDGE * graph->nedges,
                          sort_successors, &graph->game);
    }
    uint128 best = NO_RANK;
    for (size_t i = 0; i < list.count; i++)
        best = better(graph, best, list.items[i], least);
    return best;
}

bool graph_find_move(const struct game *game, enum need need, const uint64_t *token,
                     uint64_t target, struct move *move)
{
    (void)need;
    const struct graph *graph = (const struct graph *)game;
    uint32_t from = graph_index(graph, *token);
    if (from == NO_VERTEX || target >= NO_VALUE)
        return false;
    const struct lists *successors = successors_of(graph);
    uint128 least = rank_of(target, move->choice);
    uint128 found =
        successors ? search_list(graph, successors, from, least) : scan_edges(graph, from, least);
    move->choice = (uint64_t)found;
    return found >> 64 == target;
}

bool graph_list_successors(const struct game *game, uint64_t vertex, struct buffer *list)
{
    const struct graph *graph = (const struct graph *)game;
    const struct lists *successors = successors_of(graph);
    uint32_t from = graph_index(graph, vertex);
    bool listed = true;
    if (from == NO_VERTEX)
        return true;
    if (successors) {
        struct list known = list_of(successors, from);
        for (size_t i = 0; listed && i < known.count; i++)
            listed = buffer_push(list, graph_label(graph, known.items[i]));
        return listed;
    }
    for (size_t i = 0; listed && i < edges_listed(graph); i++)
        if (leaves(edges_of(graph)[i], from))
            listed = buffer_push(list, graph_label(graph, edges_of(graph)[i].ends[TO]));
    return listed;
}
