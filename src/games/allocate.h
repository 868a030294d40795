#ifndef GAMES_ALLOCATE_H
#define GAMES_ALLOCATE_H

#include "games/game.h"

enum { STEPS_PER_FILE = 70000 }; /* to open and read a short one that holds a game */

/*
 * For a class's constructor: `nbytes` of zeros that begin with a game of one column, n, and with
 * the rule that the settings call for.
 */
void *game_allocate(size_t nbytes, const struct game_class *class, const struct settings *settings,
                    grundy_error *error);

#endif
