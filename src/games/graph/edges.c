#include "games/graph/solving.h"

#include <stdlib.h>

static bool fail_too_large(grundy_error *error)
{
    return fail(error, GRUNDY_OUT_OF_REACH,
                "a graph may have at most %d vertices and as many edges", MAX_GRAPH_ITEMS);
}

static bool hash_label(struct graph *graph, uint64_t label, uint32_t *index, grundy_error *error)
{
    *index = hash_table_index(&graph->hashed, label);
    if (*index == NO_VERTEX)
        return fail_memory(error);
    graph->nindices = graph->hashed.count;
    return *index < MAX_GRAPH_ITEMS || fail_too_large(error);
}

bool edges_hash(struct graph *graph, grundy_error *error)
{
    if (graph->is_hashed)
        return true;
    graph->is_hashed = true;
    for (size_t i = 0; i < edges_listed(graph); i++) {
        struct edge *edge = &edges_of(graph)[i];
        if (!hash_label(graph, edge->ends[FROM], &edge->ends[FROM], error) ||
            (is_edge(*edge) && !hash_label(graph, edge->ends[TO], &edge->ends[TO], error)))
            return false;
    }
    return true;
}

/* Labels stay their own indices for as long as they fit. */
static inline bool admit(struct graph *graph, uint64_t largest_label, grundy_error *error)
{
    if (graph->is_hashed || largest_label >= MAX_GRAPH_ITEMS)
        return edges_hash(graph, error);
    graph->nindices = larger(graph->nindices, largest_label + 1);
    return true;
}

bool graph_add_vertex(struct graph *graph, uint64_t vertex, grundy_error *error)
{
    struct edge lone = {{(uint32_t)vertex, NO_VERTEX}};
    return admit(graph, vertex, error) &&
           (!graph->is_hashed || hash_label(graph, vertex, &lone.ends[FROM], error)) &&
           (buffer_append(&graph->edges, &lone, sizeof lone) || fail_memory(error));
}

/* Edge i goes from from[i * from_step] to to[i * to_step]. */
struct run {
    const uint64_t *from, *to;
    size_t from_step, to_step, count;
};

/* A line of a file adds its first vertex, and then edges from it, which make that needless. */
static inline void drop_lone_start(struct graph *graph, uint64_t from)
{
    if (edges_listed(graph) == 0)
        return;
    struct edge last = edges_of(graph)[edges_listed(graph) - 1];
    if (!is_edge(last) && graph_label(graph, last.ends[FROM]) == from)
        graph->edges.nbytes -= sizeof last;
}

static inline __attribute__((always_inline)) bool add_run(struct graph *graph, struct run run,
                                                          grundy_error *error)
{
    if (run.count == 0)
        return true;
    if (run.count > MAX_GRAPH_ITEMS - graph->nedges)
        return fail_too_large(error);
    drop_lone_start(graph, *run.from);
    /* It is only read in order, so large pages would gain little, and can be slow to come by. */
    struct edge *edges = buffer_reserve(&graph->edges, run.count * sizeof *edges);
    if (!edges)
        return fail_memory(error);
    uint64_t largest = 0;
    for (size_t i = 0; i < run.count; i++) {
        uint64_t from = run.from[i * run.from_step];
        uint64_t to = run.to[i * run.to_step];
        edges[i] = (struct edge){{(uint32_t)from, (uint32_t)to}};
        largest = larger(largest, larger(from, to));
    }
    if (!admit(graph, largest, error))
        return false;
    for (size_t i = 0; graph->is_hashed && i < run.count; i++)
        if (!hash_label(graph, run.from[i * run.from_step], &edges[i].ends[FROM], error) ||
            !hash_label(graph, run.to[i * run.to_step], &edges[i].ends[TO], error))
            return false;
    graph->edges.nbytes += run.count * sizeof *edges;
    graph->nedges += run.count;
    return true;
}

bool graph_add_edges(struct graph *graph, const uint64_t *pairs, size_t nedges, grundy_error *error)
{
    return nedges == 0 || add_run(graph, (struct run){pairs, pairs + 1, 2, 2, nedges}, error);
}

bool graph_add_successors(struct graph *graph, uint64_t from, const uint64_t *to, size_t count,
                          grundy_error *error)
{
    return add_run(graph, (struct run){&from, to, 0, 1, count}, error);
}

bool graph_add_edge(struct graph *graph, uint64_t from, uint64_t to, grundy_error *error)
{
    return graph_add_successors(graph, from, &to, 1, error);
}

size_t graph_count_vertices(const struct graph *graph)
{
    uint64_t *seen = graph->is_hashed ? NULL : calloc(graph->nindices / 64 + 1, sizeof *seen);
    if (!seen)
        return graph->nindices;
    size_t count = 0;
    for (size_t i = 0; i < edges_listed(graph); i++) {
        for (enum edge_end end = FROM; end <= TO; end++) {
            uint32_t vertex = edges_of(graph)[i].ends[end];
            if (vertex != NO_VERTEX && !(seen[vertex / 64] >> vertex % 64 & 1)) {
                seen[vertex / 64] |= UINT64_C(1) << vertex % 64;
                count++;
            }
        }
    }
    free(seen);
    return count;
}
