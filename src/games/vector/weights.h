/* Shows that a vector game ends, or why it may not. */
#ifndef GAMES_VECTOR_WEIGHTS_H
#define GAMES_VECTOR_WEIGHTS_H

#include "games/vector/rules.h"

/* Fills in both sets of weights, or refuses the rules. *culprit is a move to point at. */
bool vector_find_weights(struct vector_rules *rules, size_t *culprit, grundy_error *error);

#endif
