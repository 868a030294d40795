#ifndef GAMES_SEARCH_WALK_H
#define GAMES_SEARCH_WALK_H

#include "games/game.h"
#include "games/search/quest.h"

/* Solves the key, with all that it depends on, unless the game outruns the search. */
bool walk_from(struct game *game, enum quest quest, const uint64_t *key, size_t count,
               struct meter *meter, grundy_error *error);

/* It may be NULL. */
void walk_free(struct walk *walk);

#endif
