/* All that is known of one subtraction game. */
#ifndef GAMES_SUBTRACTION_SUBTRACTION_GAME_H
#define GAMES_SUBTRACTION_SUBTRACTION_GAME_H

#include "games/heaps/heap_game.h"
#include "games/lazy_index.h"
#include "games/subtraction/sieve.h"

struct subtraction {
    struct heap_game heaps;
    struct amounts amounts;
    const struct amount_family *family;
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

/* These serve as a game_class's functions. */
size_t subtraction_look_up(const struct game *game, enum need need, const uint64_t *heaps,
                           size_t count, uint64_t *xors);
bool subtraction_narrow_table(const struct game *game, enum need need, struct narrow_table *table);
bool subtraction_extend(struct game *game, enum need need, const uint64_t *heap,
                        grundy_error *error);
bool subtraction_find_move(const struct game *game, enum need need, const uint64_t *heap,
                           uint64_t target, struct move *move);

#endif
