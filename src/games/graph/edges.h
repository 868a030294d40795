/* The list of edges, as they were added. */
#ifndef GAMES_GRAPH_EDGES_H
#define GAMES_GRAPH_EDGES_H

#include "games/graph/graph.h"

/* If not, it is a vertex that was added alone. */
static inline bool is_edge(struct edge edge)
{
    return edge.ends[TO] != NO_VERTEX;
}

static inline bool leaves(struct edge edge, uint32_t vertex)
{
    return edge.ends[FROM] == vertex && is_edge(edge);
}

static inline struct edge *edges_of(const struct graph *graph)
{
    return buffer_items(&graph->edges);
}

/* This counts vertices that were added alone, too. */
static inline size_t edges_listed(const struct graph *graph)
{
    return graph->edges.nbytes / sizeof(struct edge);
}

/* Would arrays by label be in proportion to the input? */
static inline bool edges_are_dense(const struct graph *graph)
{
    return graph->nindices <= 2 * edges_listed(graph) + 64;
}

/* Gives the vertices indices in order of first appearance, if they do not have such yet. */
bool edges_hash(struct graph *graph, grundy_error *error);

#endif
