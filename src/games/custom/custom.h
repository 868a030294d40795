/* A game whose rules are `move` lines. */
#ifndef GAMES_CUSTOM_CUSTOM_H
#define GAMES_CUSTOM_CUSTOM_H

#include "games/game.h"
#include "language/program.h"

/* It starts with no moves. It frees `owned` when it is closed, which may be NULL. */
struct game *custom_open(struct program *owned, const struct settings *settings,
                         grundy_error *error);

/* Before it is played. The scope's values are copied, but the line must outlive the game. */
bool custom_add_line(struct game *game, const struct statement *line, const struct scope *scope);

#endif
