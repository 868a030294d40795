/* A game whose rules are `move` lines. */
#ifndef GAMES_RULES_RULES_H
#define GAMES_RULES_RULES_H

#include "games/game.h"
#include "language/scope.h"

/* It starts with no moves. It frees `owned` when it is closed, which may be NULL. */
struct game *rules_open(struct program *owned, const struct settings *settings,
                        grundy_error *error);

/* Before it is played. The scope's values are copied, but its program must outlive the game. */
bool rules_add_line(struct game *game, const struct statement *line, const struct scope *scope);

bool fail_mixed_lines(const struct program *program, struct place place, grundy_error *error);

#endif
