/* Games whose outcomes have a formula. docs/games.md gives the reason for each. */
#ifndef GAMES_CLASSIC_CLASSIC_H
#define GAMES_CLASSIC_CLASSIC_H

#include "games/game.h"

struct game *staircase_open(const struct settings *settings, grundy_error *error);
struct game *silver_dollar_open(const struct settings *settings, grundy_error *error);
struct game *moore_open(const char *most_heaps, const struct settings *settings,
                        grundy_error *error);
struct game *wythoff_open(const struct settings *settings, grundy_error *error);
struct game *fibonacci_nim_open(const struct settings *settings, grundy_error *error);
struct game *euclid_open(const struct settings *settings, grundy_error *error);
struct game *lasker_open(const struct settings *settings, grundy_error *error);

#endif
