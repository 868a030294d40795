#ifndef GAMES_ALLOCATE_H
#define GAMES_ALLOCATE_H

#include "games/game.h"

/*
 * For a class's constructor: `nbytes` of zeros that begin with a game of one column, n, and with
 * the rule that the settings call for.
 */
void *game_allocate(size_t nbytes, const struct game_class *class, const struct settings *settings,
                    grundy_error *error);

#endif
