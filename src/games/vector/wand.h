#ifndef GAMES_VECTOR_WAND_H
#define GAMES_VECTOR_WAND_H

#include "games/game.h"

struct game *wand_open(const struct settings *settings, grundy_error *error);

#endif
