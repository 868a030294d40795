/* Tokens on a graph: move one token along one edge. */
#ifndef GAMES_GRAPH_GRAPH_H
#define GAMES_GRAPH_GRAPH_H

#include "base/hash_table.h"
#include "base/strings/decimal.h"
#include "games/game.h"
#include "games/lazy_index.h"

enum { MAX_GRAPH_ITEMS = 2000000000 }; /* of vertices, and of edges */

#define NO_VERTEX UINT32_MAX
#define NO_VALUE (NO_VERTEX - 1) /* under --draws, of a vertex from which play need never end */

enum edge_end { FROM, TO };

/* A vertex that is added alone is an edge to NO_VERTEX, so one list has the input's order. */
struct edge {
    uint32_t ends[2];
};

/*
 * Users know a vertex by its label, and arrays by its index. The two are the same, unless labels
 * prove too sparse for that and are hashed.
 */
struct graph {
    struct game game;
    struct range implied; /* vertices that exist without being added; empty at first */
    bool is_hashed;
    struct hash_table hashed; /* labels, in order of first appearance */
    struct buffer edges;
    size_t nindices, nedges;

    /* Once it is solved: */
    size_t nvertices;
    uint32_t *values; /* by index; NO_VERTEX where there is none */
    uint32_t *rounds; /* under --draws, by index: when it got its value */
    struct buffer value_store;
    struct lazy_index successors; /* a `struct lists` */
    struct lazy_index sorted;     /* its items, but long lists go by value and then label */
};

static inline uint64_t graph_label(const struct graph *graph, uint32_t index)
{
    return graph->is_hashed ? hash_table_key(&graph->hashed, index) : index;
}

/* In a solved graph. NO_VERTEX unless it was added. */
static inline uint32_t graph_index(const struct graph *graph, uint64_t label)
{
    if (graph->is_hashed) {
        const struct hash_entry *entry = hash_table_find(&graph->hashed, (uint64_t[]){label}, 1);
        return entry ? entry->value : NO_VERTEX;
    }
    return label < graph->nindices && graph->values[label] != NO_VERTEX ? (uint32_t)label
                                                                        : NO_VERTEX;
}

/* Open, add, then solve. Only a solved graph is a game. */
struct graph *graph_open(const struct settings *settings, grundy_error *error);
bool graph_add_vertex(struct graph *graph, uint64_t vertex, grundy_error *error);
bool graph_add_edge(struct graph *graph, uint64_t from, uint64_t to, grundy_error *error);

/* Both do what graph_add_edge does for each edge in turn; so with no edges they add no vertex. */
bool graph_add_edges(struct graph *graph, const uint64_t *pairs, size_t nedges,
                     grundy_error *error);
bool graph_add_successors(struct graph *graph, uint64_t from, const uint64_t *to, size_t count,
                          grundy_error *error);

static inline bool graph_is_empty(const struct graph *graph)
{
    return graph->nindices == 0;
}

/* Those that were added, or that an edge names, by a pass over the edges. Without the memory for
 * that, it gives an upper bound. */
size_t graph_count_vertices(const struct graph *graph);

/* Without --draws it refuses a cycle, and names vertices on it. */
bool graph_solve(struct graph *graph, grundy_error *error);

/* Makes it as it was when opened, but keeps its memory: the cheap way to many small graphs. */
void graph_clear(struct graph *graph);

#endif
