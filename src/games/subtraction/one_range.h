/* Set-Nim whose amounts are all of L..R needs no table. */
#ifndef GAMES_SUBTRACTION_ONE_RANGE_H
#define GAMES_SUBTRACTION_ONE_RANGE_H

#include "games/game.h"

struct game *one_range_open(struct range amounts, const struct settings *settings,
                            grundy_error *error);

/* Cheaper than opening another. False if it is not such a game. No moves may have been printed in
 * bulk. */
bool one_range_change(struct game *game, struct range amounts);

#endif
