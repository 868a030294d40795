/* Set-Nim: take from one heap an amount that is in the set. */
#ifndef GAMES_SUBTRACTION_SUBTRACTION_H
#define GAMES_SUBTRACTION_SUBTRACTION_H

#include "games/game.h"
#include "games/subtraction/amounts.h"

/* Takes over the amounts, also when it fails. With a family, they must be empty. */
struct game *subtraction_open(struct amounts *amounts, const struct amount_family *family,
                              const struct settings *settings, grundy_error *error);

/* Set-Nim whose amounts are all of L..R needs no table. */
struct game *one_range_open(struct range amounts, const struct settings *settings,
                            grundy_error *error);

/* Cheaper than opening another. False if it is not such a game. No moves may have been printed in
 * bulk. */
bool one_range_change(struct game *game, struct range amounts);

#endif
