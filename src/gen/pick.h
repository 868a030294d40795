/* Where losses are too rare to be drawn, they are read off the automaton of a game's formula. */
#ifndef GEN_PICK_H
#define GEN_PICK_H

#include "games/game.h"

/*
 * After a look-up of this component, with the game held. If a search can judge such components,
 * drawing them again comes first, since a seed must keep its bytes.
 */
bool is_beyond_search(const struct game *game, const uint64_t *component);

/*
 * Changes a component to one with this value and with each counter in its range, and sets
 * *is_picked if there is one. It keeps the leading digits as far as it can. A loss has the value 0.
 */
bool pick_component(const struct proved_automaton *formula, unsigned width,
                    const struct range *ranges, uint64_t value, uint64_t *component,
                    bool *is_picked, grundy_error *error);

/* The value that a component of this position must get, for the position to be a loss. */
uint64_t losing_value_of(const struct game *game, const struct position *position,
                         const uint64_t *component);

#endif
