/* How a vector game shows its rules, its moves and its proof. */
#ifndef GAMES_VECTOR_DISPLAY_H
#define GAMES_VECTOR_DISPLAY_H

#include "games/game.h"

bool vector_describe(const struct game *game, struct buffer *text);

extern const struct notation vector_notation;
extern const struct proof vector_proof;

#endif
