/* All that is known of one game of move lines. */
#ifndef GAMES_CUSTOM_STATE_H
#define GAMES_CUSTOM_STATE_H

#include "games/custom/searcher.h"

struct custom {
    struct game game;
    struct rules rules;
    struct program *owned;
    uint64_t captured_nbytes;
    struct searcher searcher;
};

/* XORs in the values of some components. False if one is not known. */
static inline bool add_known_values(const struct game *game, const uint64_t *counters, size_t count,
                                    uint64_t *sum)
{
    for (size_t i = 0; i < count; i += game->width) {
        uint32_t cell = store_get(&((const struct custom *)game)->searcher.store, counters + i);
        if (!(cell & KNOWN))
            return false;
        *sum ^= cell & ~KNOWN;
    }
    return true;
}

/* A stand-in is not the number that it stands for. */
static inline bool check_counters(const uint64_t *counters, size_t count, grundy_error *error)
{
    for (size_t i = 0; i < count; i++)
        if (!counters || counters[i] > INT64_MAX)
            return fail(error, GRUNDY_OUT_OF_REACH, "under move lines, numbers must be below 2^63");
    return true;
}

#endif
