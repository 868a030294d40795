/* How far a vector game's tables and searches may go. */
#ifndef GAMES_VECTOR_BUDGET_H
#define GAMES_VECTOR_BUDGET_H

#include "games/vector/state.h"

/* The region around the cube with this side. */
struct region vector_region(const struct vector_game *vector, uint64_t side);

/* For one table. */
uint64_t vector_max_positions(const struct vector_game *vector);

/* Sets `max_side` and `bound`, once. False for lack of memory. */
bool vector_settle_budget(struct vector_game *vector);

/* May this position, which is beyond the table, be searched on its own? */
bool vector_may_search(const struct vector_game *vector, const uint64_t *position);

#endif
