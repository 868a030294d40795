/*
 * Solves any game that can list its options, from just the positions that play can reach. The
 * results stay in game->searched. In normal play a key there is one component, with its value. In
 * misère play it is a whole position with its components sorted, and 1 for a win or 0 for a loss.
 * Arrays are packed, in all that the search is given or shown.
 */
#ifndef GAMES_SEARCH_SEARCH_H
#define GAMES_SEARCH_SEARCH_H

#include "games/search/key.h"
#include "games/search/quest.h"

/* A meter with this many steps, which says that a search has met too many positions. */
struct meter search_meter(const struct game *game, uint64_t budget);

/* Adds the key, with all that it depends on, unless the game outruns the search. A position that
 * can recur is bad input. */
bool search_within(struct game *game, const uint64_t *key, size_t count, struct meter *meter,
                   grundy_error *error);

/* The same within the game's budget. It refuses numbers above --max-heap. */
bool search_in_budget(struct game *game, const uint64_t *key, size_t count, grundy_error *error);

/* For a lone component of a game that never splits one, which needs no values. */
bool search_outcome(struct game *game, enum quest quest, const uint64_t *key, size_t count,
                    uint64_t budget, grundy_error *error);

void search_free(struct game *game);

#endif
