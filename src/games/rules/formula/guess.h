/* Guesses a formula from a small table. Nothing may be answered from it before it is proved. */
#ifndef GAMES_RULES_FORMULA_GUESS_H
#define GAMES_RULES_FORMULA_GUESS_H

#include "games/rules/formula/proof.h"

/* The values of all components with counters below `side`, the last counter running fastest. */
struct sample {
    unsigned width;
    uint64_t side;
    uint32_t *values, largest;
};

enum guess { GUESS_FITS, GUESS_IS_WRONG, GUESS_NEEDS_MORE /* of a sample */, GUESS_FAILED };

/* Two beginnings are one state if all their endings of up to `depth` digits agree. */
enum guess guess_formula(struct automata *all, const struct sample *sample, unsigned depth,
                         struct claim *claim);

#endif
