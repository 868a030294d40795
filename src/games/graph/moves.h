/* The moves from a vertex of a solved graph. Both serve as a game_class's functions. */
#ifndef GAMES_GRAPH_MOVES_H
#define GAMES_GRAPH_MOVES_H

#include "games/game.h"

bool graph_find_move(const struct game *game, enum need need, const uint64_t *token,
                     uint64_t target, struct move *move);

/* In the order of the input. */
bool graph_list_successors(const struct game *game, uint64_t vertex, struct buffer *list);

#endif
