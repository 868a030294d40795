/* The hunt for a formula: guess from ever larger tables, in each kind of digits, and prove. */
#ifndef GAMES_RULES_FORMULA_HUNT_H
#define GAMES_RULES_FORMULA_HUNT_H

#include "games/need.h"
#include "games/rules/formula/formula.h"

struct game;

#define HUNT_BUDGET (DEFAULT_BUDGET / 3)

/* All zeros is a hunt that has not begun. */
struct hunt {
    struct formula *formulas[2]; /* by need; one for values serves outcomes too */
    uint64_t nsteps;
    bool has_loaded; /* from --cache */
    bool is_over;
    char reason[400]; /* once it is over: why it found no more */
    struct trail *trail;
};

static inline const struct formula *hunt_formula(const struct hunt *hunt, enum need need)
{
    return hunt->formulas[NEED_VALUE] ? hunt->formulas[NEED_VALUE] : hunt->formulas[need];
}

/*
 * Goes on until it has a formula for this need, or is over, or has taken `allowance` steps in all.
 * `scratch` is a game of the same rules, to search its tables in. False only after an error.
 */
bool hunt_go_on(struct hunt *hunt, const struct rule_list *rules, struct game *scratch,
                enum need need, uint64_t allowance, grundy_error *error);
uint64_t hunt_nbytes(const struct hunt *hunt);
void hunt_free(struct hunt *hunt);

#endif
