/* One position, as a person or a program gives it. */
#ifndef API_POSITION_TEXT_H
#define API_POSITION_TEXT_H

#include "games/position.h"

struct given_position {
    size_t count;
    const uint64_t *numbers;
    const char *const *texts; /* decimal, of any length; used instead, unless NULL */
};

/*
 * Finds the value, or failing that the outcome. The position may point into `storage`, which the
 * caller frees. The game must be held.
 */
bool position_solve(struct game *game, struct given_position given, struct buffer *storage,
                    struct position *position, grundy_error *error);

#endif
