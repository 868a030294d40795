#ifndef GAMES_NIM_NIM_H
#define GAMES_NIM_NIM_H

#include "games/game.h"

struct game *nim_open(const struct settings *settings, grundy_error *error);

#endif
