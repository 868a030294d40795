/* A proved formula for move lines. It never changes, so any number of threads may use it. */
#ifndef GAMES_RULES_FORMULA_FORMULA_H
#define GAMES_RULES_FORMULA_FORMULA_H

#include "automata/function.h"
#include "games/rules/formula/measure.h"
#include "games/rules/formula/proof.h"

/* For a line with loops. Any of them is NULL if it was too large to make. */
struct line_moves {
    unsigned nloops, nresults, first_result; /* the last is a variable, and the others follow it */
    uint8_t loops[MAX_LOCALS];
    /* By k: the counters and OPTION_VALUE, with the first k loops' rounds, that a move can finish.
     */
    struct automaton *wins[MAX_LOCALS + 1];
    struct automaton **results; /* each from the counters and the rounds */
    struct automaton *legal;    /* the counters with all the results */
};

struct formula {
    struct automata all;
    struct claim claim;
    struct measure measure;
    struct function function;
    unsigned width;
    size_t nlines;
    struct line_moves *moves; /* by line */
};

/* For `claim`, whose automaton comes from formula->all. Frees it all in the end. */
struct formula *formula_open(struct digits digits, struct meter *meter, uint64_t max_nbytes,
                             grundy_error *error);
void formula_close(struct formula *formula);

/* Once its claim has been proved from these lines: makes all that answering needs. */
bool formula_finish(struct formula *formula, const struct lines *lines);

/* Under a formula of losses, 1 for a win. False if a counter or the value is too large. */
bool formula_value(const struct formula *formula, const uint64_t *component, uint64_t *value);

static inline bool formula_has_moves(const struct formula *formula, size_t line)
{
    return formula->moves[line].wins[0];
}

/* Shows a line's options of this value, in the order of its loops. False if that fails or is
 * stopped. */
bool formula_each_option(const struct formula *formula, size_t line, const uint64_t *component,
                         uint64_t target, const struct option_taker *taker, struct meter *meter,
                         grundy_error *error);

/* Does the line have a move that leaves just these counters, in this order? It needs `legal`. */
bool formula_allows(const struct formula *formula, size_t line, const uint64_t *component,
                    const uint64_t *after);

#endif
