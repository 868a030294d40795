/*
 * Solves any game that can list its options, from just the positions that play can reach. The
 * results stay in game->searched. In normal play a key there is one component, with its value. In
 * misère play it is a whole position with its components sorted, and 1 for a win or 0 for a loss.
 */
#ifndef GAMES_SEARCH_SEARCH_H
#define GAMES_SEARCH_SEARCH_H

#include "games/game.h"

struct search_limits {
    uint64_t max_positions, max_options; /* that it may add, and look at */
    enum bound bound;                    /* set with GRUNDY_OUT_OF_REACH */
};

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

/*
 * Adds the key, with all that it depends on. A position that can recur is bad input. A search that
 * fails leaves the table as it was.
 */
bool search_within(struct game *game, const uint64_t *key, size_t count,
                   struct search_limits *limits, grundy_error *error);

/* The same within the game's budget. */
bool search_key_in_budget(struct game *game, const uint64_t *key, size_t count,
                          grundy_error *error);

/* Refuses numbers above --max-heap. */
bool check_search_start(const uint64_t *numbers, size_t count, const struct settings *settings,
                        grundy_error *error);

bool fail_to_search(enum bound bound, grundy_error *error);
bool fail_repeat(const uint64_t *numbers, size_t count, grundy_error *error);

#endif
