/* Graphs with cycles, by Smith's values. Play that never ends is a draw. */
#ifndef GAMES_GRAPH_DRAWS_H
#define GAMES_GRAPH_DRAWS_H

#include "games/graph/graph.h"

extern const struct whole_rule draws_rule;

#endif
