/* Positions that are the same but for the order of their components have one key. */
#ifndef GAMES_SEARCH_KEY_H
#define GAMES_SEARCH_KEY_H

#include "games/game.h"

/* How many of a position's numbers make one component. */
static inline size_t component_length(const struct game *game, size_t count)
{
    return game->class->is_indivisible ? count : game->width;
}

/*
 * Makes the misère key of a position in which the play, if there is one, has been made. False for
 * lack of memory.
 */
bool search_key(const struct game *game, const uint64_t *numbers, size_t count,
                const struct play *play, struct buffer *key);

/* The same from a key, whose components have this length, into room that is enough. */
void search_key_after(const uint64_t *key, size_t count, size_t length, struct play play,
                      uint64_t *out);

#endif
