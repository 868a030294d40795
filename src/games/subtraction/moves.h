#ifndef GAMES_SUBTRACTION_MOVES_H
#define GAMES_SUBTRACTION_MOVES_H

#include "games/game.h"

/* Serves as a game_class's find_move. */
bool subtraction_find_move(const struct game *game, enum need need, const uint64_t *heap,
                           uint64_t target, struct move *move);

#endif
