/* Positions that are the same but for the order of their components have one key. */
#ifndef GAMES_SEARCH_KEY_H
#define GAMES_SEARCH_KEY_H

#include "games/game.h"
#include "games/search/packed.h"

/* How many of these numbers, which are not none, make the first component. */
static inline size_t component_length(const struct game *game, const uint64_t *numbers,
                                      size_t count)
{
    return game->class->has_arrays       ? packed_nwords(numbers)
           : game->class->is_indivisible ? count
                                         : game->width;
}

static inline bool is_one_component(const struct game *game, const uint64_t *numbers, size_t count)
{
    return count > 0 && component_length(game, numbers, count) == count;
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
