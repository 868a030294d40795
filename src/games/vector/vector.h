/* Games on a few counters, answered from a proved formula, a plain table or a sparse search. */
#ifndef GAMES_VECTOR_VECTOR_H
#define GAMES_VECTOR_VECTOR_H

#include "games/vector/vector_game.h"

struct vector_game *vector_open(const struct vector_rules *rules, const struct settings *settings,
                                grundy_error *error);

/* Takes over a formula that has been proved. */
bool vector_adopt(struct vector_game *vector, struct formula *formula, grundy_error *error);

struct game *wand_open(const struct settings *settings, grundy_error *error);

#endif
