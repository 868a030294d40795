/* Move lines as automata: a second reader of the trees that the bytecode is compiled from. */
#ifndef GAMES_RULES_FORMULA_LINES_H
#define GAMES_RULES_FORMULA_LINES_H

#include "automata/arithmetic.h"
#include "games/rules/rule.h"

/* A component's counters are the first variables. Each line numbers its others from FIRST_FREE. */
enum { VALUE = GRUNDY_MAX_COUNTERS, OPTION_VALUE, FIRST_FREE };

/* Its legal moves are the numbers for which all facts hold. */
struct line {
    struct facts facts;
    unsigned nvariables;
    unsigned nloops, nresults;
    uint8_t loops[MAX_LOCALS]; /* the variable that counts each one's rounds, from 0 */
    struct linear *results;
};

/* All zeros is none. */
struct lines {
    struct automata *all;
    unsigned width;
    size_t count;
    struct line *list;
    bool has_splits;
    uint32_t divisors; /* a bit for each small one that is used */
};

static inline uint64_t counter_bits(unsigned width)
{
    return variable_bit(width) - 1;
}

/* GRUNDY_OUT_OF_REACH, with the reason, if they do not qualify. They must be freed even then. */
bool lines_translate(struct lines *lines, struct automata *all, const struct rule_list *rules);
void lines_free(struct lines *lines);

/* A variable that a copy of a line does not use yet. After too many, its facts have failed. */
unsigned line_new_variable(struct automata *all, struct line *line);

/* A variable that equals this, which must then not be below 0. */
unsigned line_name(struct automata *all, struct line *line, struct linear linear);

/* It shares the results, and only its facts need to be freed. */
static inline struct line line_copy(const struct line *line)
{
    struct line copy = *line;
    copy.facts = facts_copy(&line->facts);
    return copy;
}

#endif
