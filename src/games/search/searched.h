/* Verdicts and plays from what a search has found. */
#ifndef GAMES_SEARCH_SEARCHED_H
#define GAMES_SEARCH_SEARCHED_H

#include "games/game.h"

/* For misère play and `--solver table`, in any game that can list its options. */
extern const struct whole_rule searched_rule;

/* These serve as a game_class's functions, for values that no formula gives. */
size_t searched_look_up(const struct game *game, const uint64_t *numbers, size_t ncomponents,
                        uint64_t *xors);
bool searched_find_move(const struct game *game, const uint64_t *component, uint64_t target,
                        struct move *move);

#endif
