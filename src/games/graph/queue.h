/* Values for a graph of any size. */
#ifndef GAMES_GRAPH_QUEUE_H
#define GAMES_GRAPH_QUEUE_H

#include "games/graph/graph.h"

enum solution { SOLVED, HAS_CYCLE, LACKS_MEMORY };

/* Sets the values of the vertices that have an edge, and counts those. */
enum solution solve_by_queue(struct graph *graph);

#endif
