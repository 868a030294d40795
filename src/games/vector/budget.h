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

/* How many positions a sparse search from this one may add. 0 if it may not be tried. */
uint64_t vector_max_reached(const struct vector_game *vector, const uint64_t *position);

#endif
