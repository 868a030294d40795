/*
 * A formula is right if it obeys the rule that defines values or outcomes. Since play ends,
 * induction gives the rest. So nothing here depends on where the formula came from.
 */
#ifndef GAMES_RULES_FORMULA_PROOF_H
#define GAMES_RULES_FORMULA_PROOF_H

#include "games/proof.h"
#include "games/rules/formula/lines.h"

struct claim {
    enum formula_kind kind;
    bool is_misere; /* only for losses */
    struct automaton *automaton;
};

static inline uint64_t claim_variables(enum formula_kind kind, unsigned width)
{
    return counter_bits(width) | (kind == FORMULA_OF_LOSSES ? 0 : variable_bit(VALUE));
}

/* Adds the facts that its move leaves OPTION_VALUE, or under a claim of losses a loss. */
void line_add_claim(const struct lines *lines, struct line *line, struct claim claim);

/* False if that could not be decided. It does not use up the automaton. */
bool claim_test(const struct lines *lines, struct claim claim, bool *is_right);

#endif
