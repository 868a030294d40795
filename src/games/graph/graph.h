/* Tokens on an acyclic graph: move one token along one edge. */
#ifndef GAMES_GRAPH_GRAPH_H
#define GAMES_GRAPH_GRAPH_H

#include "base/decimal.h"
#include "games/game.h"
#include "games/graph/vertex_set.h"
#include "games/lazy_index.h"

enum { MAX_GRAPH_ITEMS = 2000000000 }; /* of vertices, and of edges */

struct graph {
    struct game game;
    struct vertex_set vertices;
    struct range implied; /* vertices that exist without being added; empty at first */
    struct buffer edges;  /* pairs of indices, until the graph is solved */
    size_t nedges;
    uint32_t *first_edge; /* by index, into `successors`; one more than there are vertices */
    uint32_t *successors;
    uint32_t *values;
    struct lazy_index sorted; /* like `successors`, but long lists go by value and then label */
};

/* Open, add, then solve. Only a solved graph is a game. */
struct graph *graph_open(const struct settings *settings, grundy_error *error);
bool graph_add_vertex(struct graph *graph, uint64_t vertex, grundy_error *error);
bool graph_add_edge(struct graph *graph, uint64_t from, uint64_t to, grundy_error *error);

/* Both do what graph_add_edge does for each edge in turn; so with no edges they add no vertex. */
bool graph_add_edges(struct graph *graph, const uint64_t *pairs, size_t nedges,
                     grundy_error *error);
bool graph_add_successors(struct graph *graph, uint64_t from, const uint64_t *to, size_t count,
                          grundy_error *error);

/* Those that were added, or that an edge names. */
size_t graph_count_vertices(const struct graph *graph);

/* Refuses a cycle, and names vertices on it. */
bool graph_solve(struct graph *graph, grundy_error *error);

#endif
