/* Two ways to fill a subtraction game's table. Each appends values until there are `count`. */
#ifndef GAMES_SUBTRACTION_FILL_H
#define GAMES_SUBTRACTION_FILL_H

#include "games/heaps/heap_game.h"
#include "games/subtraction/amounts.h"

/* For any amounts and any values. */
bool fill_by_ranges(struct heap_table *table, const struct amounts *amounts, uint64_t count,
                    const grundy_observer *observer, grundy_error *error);

/* Much faster, but it stops early if values of 64 or more are common, or if it lacks memory. */
void fill_by_masks(struct heap_table *table, const struct amounts *amounts, uint64_t count,
                   const struct settings *settings);

#endif
