/* Take-and-break games: take from one heap, and perhaps split the rest in two. */
#ifndef GAMES_OCTAL_OCTAL_H
#define GAMES_OCTAL_OCTAL_H

#include "games/game.h"
#include "games/octal/rules.h"

struct game *octal_open(const struct octal_rules *rules, const struct settings *settings,
                        grundy_error *error);

struct game *grundys_game_open(const struct settings *settings, grundy_error *error);

#endif
