/* A closed form for a vector game: a cycle for each counter, and the values on one period. */
#ifndef GAMES_VECTOR_FORMULA_H
#define GAMES_VECTOR_FORMULA_H

#include "games/cycle.h"
#include "games/vector/table.h"

/* How a counter finds its share of an index into the values. */
struct axis {
    uint64_t start;    /* a multiple of the period, past the preperiod */
    uint32_t *offsets; /* for each counter below start + 2 periods, and each small one */
};

struct formula {
    unsigned width;
    enum need need; /* for outcomes, its values are 0 and 1 */
    struct cycle cycles[MAX_WIDTH];
    struct axis axes[MAX_WIDTH];
    uint16_t *values; /* last counter fastest; NULL if there is no formula */
};

uint16_t formula_at(const struct formula *formula, const uint64_t *position);

/* Like a game_class's look_up. */
void formula_look_up(const struct formula *formula, const uint64_t *numbers, size_t npositions,
                     uint64_t *xors);

bool formula_narrow_table(const struct formula *formula, struct narrow_table *table);

/* The last position that has an entry of its own, and how many have one. */
void formula_corner(const struct formula *formula, uint64_t *corner);
uint64_t formula_size(const struct formula *formula);

/* Gives values to a formula that has its cycles, from a table that holds the formula's corner. */
bool formula_fill(struct formula *formula, const struct vector_table *table, grundy_error *error);

/* The box that a proof must check. Returns its number of positions. */
uint64_t formula_proof_box(const struct formula *formula, const struct vector_rules *rules,
                           uint64_t *corner);

/* True if the formula is right for every position, however large. Cancelling makes it false. */
bool formula_is_proved(const struct formula *formula, const struct vector_rules *rules,
                       struct game *game);

/* The formula for outcomes, with the least cycles, that follows from one for values. */
bool formula_of_outcomes(struct formula *outcomes, const struct formula *values,
                         grundy_error *error);

/* The formula for 1 plus the first winning move's index, or 0. It gets no values if too large. */
bool formula_of_moves(struct formula *moves, const struct formula *outcomes,
                      const struct vector_rules *rules, grundy_error *error);

/* One modulus that serves all counters: the lcm of their periods. */
uint32_t formula_modulus(const struct formula *formula);

void formula_free(struct formula *formula);

struct search_budget {
    uint64_t max_counter, max_positions, max_nbytes;
    uint64_t *nsteps; /* is charged for sizing boxes up */
};

/* All zeros is a search that has not begun. Its boxes never depend on where it was paused. */
struct formula_search {
    bool begun, on_last_box, over;
    uint64_t corner[MAX_WIDTH]; /* of the next box */
    uint64_t paused_at;         /* the next box has more positions than this */
    uint64_t searched_to;       /* the largest counter in a box that was tried */
};

/*
 * Goes on until a formula for formula->need is proved, the budget is spent, or the next table would
 * have more than `pause_npositions`. Only a proved formula gets values.
 */
bool formula_seek(struct formula_search *search, const struct vector_rules *rules,
                  struct search_budget budget, uint64_t pause_npositions, struct game *game,
                  struct formula *formula, grundy_error *error);

#endif
