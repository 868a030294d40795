/* Groups the edges by one of their ends. */
#ifndef GAMES_GRAPH_LISTS_H
#define GAMES_GRAPH_LISTS_H

#include "games/graph/graph.h"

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

#endif
