/* All that is known of one subtraction game. */
#ifndef GAMES_SUBTRACTION_STATE_H
#define GAMES_SUBTRACTION_STATE_H

#include "games/heaps/heap_game.h"
#include "games/lazy_index.h"
#include "games/subtraction/sieve.h"

struct subtraction {
    struct heap_game heaps;
    struct amounts amounts;
    const struct amount_family *family;
    int64_t steps_left;      /* until the search for a period gives up */
    struct lazy_index moves; /* of the table as it is now */
    struct loss_sieve sieve;
    uint64_t max_sieved; /* a limit for the sieve's count; 0 if the game has no use for one */
    enum bound sieve_bound;
};

/* For how many heaps the sieve answers. */
static inline uint64_t subtraction_nsieved(const struct subtraction *game, enum need need)
{
    return need == NEED_OUTCOME ? smaller(game->sieve.count, game->max_sieved) : 0;
}

#endif
