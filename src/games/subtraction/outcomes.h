/* Answers lone heaps from the sieve where that is cheaper, and all else from the values. */
#ifndef GAMES_SUBTRACTION_OUTCOMES_H
#define GAMES_SUBTRACTION_OUTCOMES_H

#include "games/game.h"

/* These serve as a game_class's functions. */
size_t subtraction_look_up(const struct game *game, enum need need, const uint64_t *heaps,
                           size_t count, uint64_t *xors);
bool subtraction_extend(struct game *game, enum need need, const uint64_t *heap,
                        grundy_error *error);

#endif
