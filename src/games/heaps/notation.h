/* How moves on heaps are written down. */
#ifndef GAMES_HEAPS_NOTATION_H
#define GAMES_HEAPS_NOTATION_H

#include "games/move.h"

/* `I AMOUNT`, and `I AMOUNT PART`. */
extern const struct notation taking_notation, splitting_notation;

bool apply_taking(const struct game *game, struct play play, uint64_t *heaps);

#endif
