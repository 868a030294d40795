#ifndef GAMES_SUBTRACTION_RANGES_H
#define GAMES_SUBTRACTION_RANGES_H

#include "games/heaps/heap_game.h"
#include "games/subtraction/amounts.h"

/* Appends values until there are `count`, for any amounts and any values. */
bool fill_by_ranges(struct heap_table *table, const struct amounts *amounts, uint64_t count,
                    const grundy_observer *observer, grundy_error *error);

#endif
