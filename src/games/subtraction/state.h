/* All that is known of one subtraction game. */
#ifndef GAMES_SUBTRACTION_STATE_H
#define GAMES_SUBTRACTION_STATE_H

#include "games/heaps/heap_game.h"
#include "games/lazy_index.h"
#include "games/subtraction/amounts.h"

struct subtraction {
    struct heap_game heaps;
    struct amounts amounts;
    const struct amount_family *family;
    int64_t steps_left;      /* until the search for a period gives up */
    struct lazy_index moves; /* of the table as it is now */
};

#endif
