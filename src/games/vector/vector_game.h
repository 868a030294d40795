/* All that is known of one vector game. */
#ifndef GAMES_VECTOR_VECTOR_GAME_H
#define GAMES_VECTOR_VECTOR_GAME_H

#include "games/vector/formula.h"

struct vector_game {
    struct game game;
    struct vector_rules rules;
    const char *description;    /* NULL to list the moves */
    struct formula formulas[2]; /* by need; each is proved, or has no values */
    struct formula first_moves; /* spares the search for a move, if it has values */
    struct formula_search searches[2];
    struct meter first_searches; /* for those that come before a formula is ruled out */
    struct vector_table table;
    uint64_t table_side; /* the table is the region around this cube */
    bool is_plain;       /* it has only the table, with untrimmed regions, and no sparse search */
    uint64_t max_side;   /* the budget, as such a side; MAX_HEAP_UNSET until it is needed */
    enum bound bound;
};

/* The region around the cube with this side. */
struct region vector_region(const struct vector_game *vector, uint64_t side);

/* For one table. */
uint64_t vector_max_positions(const struct vector_game *vector);

/* Sets `max_side` and `bound`, once. False for lack of memory. */
bool vector_settle_budget(struct vector_game *vector);

/* May this position, which is beyond the table, be searched on its own? */
bool vector_may_search(const struct vector_game *vector, const uint64_t *position);

bool vector_describe(const struct game *game, struct buffer *text);

extern const struct notation vector_notation;
extern const struct proof vector_proof;

#endif
