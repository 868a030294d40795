/* What solves a graph and finds its moves: the edges as they were added, and lists of them. */
#ifndef GAMES_GRAPH_SOLVING_H
#define GAMES_GRAPH_SOLVING_H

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

/* A list of vertices for each vertex, in the order of the input. It is one block from malloc. */
struct lists {
    uint32_t *items;
    uint32_t first[]; /* by index, into `items`; one more than there are indices */
};

enum { LIST_OVERREAD = 16 }; /* so many items may be read from the end of any list */

struct list {
    const uint32_t *items;
    size_t count;
};

static inline struct list list_of(const struct lists *lists, uint32_t vertex)
{
    return (struct list){lists->items + lists->first[vertex],
                         lists->first[vertex + 1] - lists->first[vertex]};
}

/* Both return a block to free, or NULL for lack of memory. 0 threads are what OpenMP offers. */

/* By FROM, the lists hold successors; by TO, predecessors. */
struct lists *lists_build(const struct graph *graph, enum edge_end by, unsigned threads);

/* By index, how long those lists would be. */
uint32_t *lists_lengths(const struct graph *graph, enum edge_end by, unsigned threads);

enum solution { SOLVED, HAS_CYCLE, LACKS_MEMORY, CANCELLED };

/* Sets the values of the vertices that have an edge, and counts those. */
enum solution solve_by_queue(struct graph *graph);

/* Gives any graph its values, NO_VALUE among them, and their rounds. */
enum solution solve_with_cycles(struct graph *graph);

/* Names the vertices on a cycle, which the graph must have. Its values serve as marks. */
bool graph_fail_cycle(struct graph *graph, grundy_error *error);

bool graph_find_move(const struct game *game, enum need need, const uint64_t *token,
                     uint64_t target, struct move *move);

/* In the order of the input. */
bool graph_list_successors(const struct game *game, uint64_t vertex, struct buffer *list);

/* Graphs with cycles, by Smith's values. Play that never ends is a draw. */
extern const struct whole_rule draws_rule;

#endif
