/* Set-Nim: take from one heap an amount that is in the set. */
#ifndef GAMES_SUBTRACTION_SUBTRACTION_H
#define GAMES_SUBTRACTION_SUBTRACTION_H

#include "games/game.h"
#include "games/subtraction/amounts.h"

/* Takes over the amounts, also when it fails. With a family, they must be empty. */
struct game *subtraction_open(struct amounts *amounts, const struct amount_family *family,
                              const struct settings *settings, grundy_error *error);

#endif
