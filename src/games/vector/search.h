/* Looks for a vector game's formula on ever larger boxes. */
#ifndef GAMES_VECTOR_SEARCH_H
#define GAMES_VECTOR_SEARCH_H

#include "games/vector/formula.h"

struct search_budget {
    uint64_t max_counter, max_positions, max_nbytes;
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
                  struct search_budget budget, uint64_t pause_npositions,
                  const struct settings *settings, struct formula *formula, grundy_error *error);

#endif
