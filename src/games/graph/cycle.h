/* Names the vertices on a cycle. */
#ifndef GAMES_GRAPH_CYCLE_H
#define GAMES_GRAPH_CYCLE_H

#include "games/graph/graph.h"

/* The graph must have a cycle. Its values serve as marks. */
bool graph_fail_cycle(struct graph *graph, grundy_error *error);

#endif
