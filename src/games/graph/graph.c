#include "games/graph/graph.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/arithmetic.h"

#define NO_RANK (~(uint128)0)

enum { SORT_STEPS_PER_EDGE = 16 }; /* what sorting costs, in steps of a scan */

static size_t look_up(const struct game *game, enum need need, const uint64_t *tokens, size_t count,
                      uint64_t *xors)
{
    (void)need;
    const struct graph *graph = (const struct graph *)game;
    uint64_t sum = xors[0];
    for (size_t i = 0; i < count; i++) {
        uint32_t index = vertex_index(&graph->vertices, tokens[i]);
        if (index != NO_VERTEX)
            sum ^= graph->values[index];
        else if (tokens[i] < graph->implied.low || tokens[i] > graph->implied.high)
            return i;
        xors[i + 1] = sum;
    }
    return count;
}

static bool extend(struct game *game, enum need need, const uint64_t *token, grundy_error *error)
{
    (void)game, (void)need;
    if (!token)
        return fail(error, GRUNDY_BAD_INPUT, "this is no vertex; vertex numbers are below 2^64");
    return fail(error, GRUNDY_BAD_INPUT,
                "the graph has no vertex %" PRIu64 "; correct the token, or add the vertex",
                *token);
}

/* Vertices are ordered by value, and then by label. */
static uint128 rank_of(uint64_t value, uint64_t label)
{
    return (uint128)value << 64 | label;
}

static uint128 vertex_rank(const struct graph *graph, uint32_t vertex)
{
    return rank_of(graph->values[vertex], buffer_numbers(&graph->vertices.labels)[vertex]);
}

static int compare_vertices(const void *a, const void *b, void *graph)
{
    uint128 first = vertex_rank(graph, *(const uint32_t *)a);
    uint128 second = vertex_rank(graph, *(const uint32_t *)b);
    return (first > second) - (first < second);
}

/* The places of short lists are never touched, and so take no memory. */
static void *sort_successors(const struct game *game)
{
    const struct graph *graph = (const struct graph *)game;
    uint32_t *sorted = malloc(graph->nedges * sizeof *sorted);
    for (size_t from = 0; sorted && from < buffer_count(&graph->vertices.labels); from++) {
        size_t first = graph->first_edge[from];
        size_t count = graph->first_edge[from + 1] - first;
        if (count < LONG_SCAN)
            continue;
        memcpy(sorted + first, graph->successors + first, count * sizeof *sorted);
        qsort_r(sorted + first, count, sizeof *sorted, compare_vertices, (void *)graph);
    }
    return sorted;
}

/* Both give the least rank from `least` on, if it has the same value; else one of another value. */
static uint128 scan(const struct graph *graph, const uint32_t *vertices, size_t count,
                    uint128 least)
{
    uint128 best = NO_RANK;
    for (size_t i = 0; i < count; i++) {
        if (graph->values[vertices[i]] != least >> 64)
            continue;
        uint128 rank = vertex_rank(graph, vertices[i]);
        best = rank >= least && rank < best ? rank : best;
    }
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

static bool find_move(const struct game *game, enum need need, const uint64_t *token,
                      uint64_t target, struct move *move)
{
    (void)need;
    const struct graph *graph = (const struct graph *)game;
    uint32_t from = vertex_index(&graph->vertices, *token);
    if (from == NO_VERTEX)
        return false;
    size_t first = graph->first_edge[from];
    size_t count = graph->first_edge[from + 1] - first;
    const uint32_t *sorted = count < LONG_SCAN ? NULL : lazy_index_get(&graph->sorted);
    uint128 least = rank_of(target, move->choice);
    uint128 found = sorted ? bisect(graph, sorted + first, count, least)
                           : scan(graph, graph->successors + first, count, least);
    if (!sorted && count >= LONG_SCAN)
        lazy_index_charge(&graph->sorted, count, SORT_STEPS_PER_EDGE * graph->nedges,
                          sort_successors, game);
    move->choice = (uint64_t)found;
    return found >> 64 == target;
}

static bool describe(const struct game *game, struct buffer *text)
{
    const struct graph *graph = (const struct graph *)game;
    return buffer_printf(
        text, "Move one token along one edge of a graph with %zu vertices and %zu edges.",
        buffer_count(&graph->vertices.labels), graph->nedges);
}

static void destroy(struct game *game)
{
    struct graph *graph = (struct graph *)game;
    vertex_set_free(&graph->vertices);
    buffer_free(&graph->edges);
    free(graph->first_edge);
    free(graph->successors);
    free(graph->values);
    lazy_index_drop(&graph->sorted);
}

static bool list_vertices(const struct game *game, struct range range, struct buffer *list)
{
    const struct buffer *all = &((const struct graph *)game)->vertices.labels;
    const uint64_t *labels = buffer_numbers(all);
    for (size_t i = 0; i < buffer_count(all); i++)
        if (labels[i] >= range.low && labels[i] <= range.high && !buffer_push(list, labels[i]))
            return false;
    if (list->nbytes)
        qsort(list->bytes, buffer_count(list), sizeof *labels, compare_numbers);
    return true;
}

static bool list_successors(const struct game *game, uint64_t vertex, struct buffer *list)
{
    const struct graph *graph = (const struct graph *)game;
    uint32_t from = vertex_index(&graph->vertices, vertex);
    for (uint32_t edge = graph->first_edge[from]; edge < graph->first_edge[from + 1]; edge++)
        if (!buffer_push(list, buffer_numbers(&graph->vertices.labels)[graph->successors[edge]]))
            return false;
    return true;
}

static bool explain(struct play play, struct buffer *text)
{
    return buffer_printf(text, "move token %zu to vertex %" PRIu64, play.component + 1,
                         play.move.choice);
}

static const struct notation notation = {spell_by_index, read_by_index, explain, false};

static const struct game_class graph_class = {
    .notation = &notation,
    .look_up = look_up,
    .extend = extend,
    .find_move = find_move,
    .describe = describe,
    .list_components = list_vertices,
    .list_options = list_successors,
    .destroy = destroy,
};

struct graph *graph_open(const struct settings *settings, grundy_error *error)
{
    struct graph *graph = game_allocate(sizeof *graph, &graph_class, settings, error);
    static const char *const columns[] = {"vertex"};
    if (!graph)
        return NULL;
    graph->game.columns = columns;
    graph->implied = (struct range){1, 0};
    return graph;
}

static bool add_vertex(struct graph *graph, uint64_t vertex, uint32_t *index, grundy_error *error)
{
    *index = vertex_set_add(&graph->vertices, vertex);
    if (*index == NO_VERTEX)
        return fail_memory(error);
    return (*index < MAX_GRAPH_ITEMS && graph->nedges < MAX_GRAPH_ITEMS) ||
           fail(error, GRUNDY_OUT_OF_REACH,
                "a graph may have at most %d vertices and as many edges", MAX_GRAPH_ITEMS);
}

bool graph_add_vertex(struct graph *graph, uint64_t vertex, grundy_error *error)
{
    uint32_t index = 0;
    return add_vertex(graph, vertex, &index, error);
}

bool graph_add_edge(struct graph *graph, uint64_t from, uint64_t to, grundy_error *error)
{
    uint32_t ends[2];
    if (!add_vertex(graph, from, &ends[0], error) || !add_vertex(graph, to, &ends[1], error))
        return false;
    graph->nedges++;
    return buffer_append(&graph->edges, ends, sizeof ends) || fail_memory(error);
}

bool graph_add_edges(struct graph *graph, const uint64_t *pairs, size_t nedges, grundy_error *error)
{
    for (size_t i = 0; i < nedges; i++)
        if (!graph_add_edge(graph, pairs[2 * i], pairs[2 * i + 1], error))
            return false;
    return true;
}

bool graph_add_successors(struct graph *graph, uint64_t from, const uint64_t *to, size_t count,
                          grundy_error *error)
{
    for (size_t i = 0; i < count; i++)
        if (!graph_add_edge(graph, from, to[i], error))
            return false;
    return true;
}

size_t graph_count_vertices(const struct graph *graph)
{
    return buffer_count(&graph->vertices.labels);
}
