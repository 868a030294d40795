#ifndef GAMES_GRAPH_SMITH_H
#define GAMES_GRAPH_SMITH_H

#include "games/graph/graph.h"

/* Gives any graph its values, NO_VALUE among them, and their rounds. False for lack of memory. */
bool solve_with_cycles(struct graph *graph);

#endif
