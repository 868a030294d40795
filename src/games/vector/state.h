/* All that is known of one vector game. */
#ifndef GAMES_VECTOR_STATE_H
#define GAMES_VECTOR_STATE_H

#include "games/vector/search.h"

struct vector_game {
    struct game game;
    struct vector_rules rules;
    const char *description;    /* NULL to list the moves */
    struct formula formulas[2]; /* by need; each is proved, or has no values */
    struct formula first_moves; /* spares the search for a move, if it has values */
    struct formula_search searches[2];
    struct vector_table table;
    uint64_t table_side; /* the table is the region around this cube */
    bool is_plain;       /* it has only the table, with untrimmed regions, and no sparse search */
    uint64_t max_side;   /* the budget, as such a side; MAX_HEAP_UNSET until it is needed */
    enum bound bound;
};

#endif
