#ifndef GAMES_NIM_NIM_H
#define GAMES_NIM_NIM_H

#include "games/game.h"

struct game *nim_open(const struct settings *settings, grundy_error *error);

/* In Nim alone, a heap's value is its size. */
bool game_is_nim(const struct game *game);

#endif
