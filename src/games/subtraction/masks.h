#ifndef GAMES_SUBTRACTION_MASKS_H
#define GAMES_SUBTRACTION_MASKS_H

#include "games/heaps/heap_game.h"
#include "games/subtraction/amounts.h"

/* Appends values up to `count`, but stops early if 64 or more is common, or if it lacks memory. */
void fill_by_masks(struct heap_table *table, const struct amounts *amounts, uint64_t count,
                   const struct settings *settings);

#endif
