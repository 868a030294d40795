/* The automata that all others are made of: comparisons of sums, bit operations and finite sets. */
#ifndef AUTOMATA_ARITHMETIC_H
#define AUTOMATA_ARITHMETIC_H

#include "automata/logic.h"

enum { SPARE_VARIABLE = NVARIABLES - 1 }; /* comparisons need it for themselves */

/* A constant plus multiples of variables. */
struct linear {
    int64_t constant;
    int32_t factors[SPARE_VARIABLE];
    bool is_too_large; /* for these fields, so that it can make no automaton */
};

static inline struct linear linear_constant(int64_t constant)
{
    return (struct linear){.constant = constant};
}

static inline struct linear linear_variable(unsigned variable)
{
    struct linear linear = {0};
    linear.factors[variable] = 1;
    return linear;
}

/* a + factor * b */
struct linear linear_add(struct linear a, int64_t factor, struct linear b);
uint64_t linear_variables(const struct linear *linear);

struct automaton *automaton_equal(struct automata *all, struct linear a, struct linear b);
struct automaton *automaton_at_most(struct automata *all, struct linear a, struct linear b);
struct automaton *automaton_less(struct automata *all, struct linear a, struct linear b);

/* In base 2: each bit of the variable `result` is bit 2a + b of `truths`, which must be even. */
struct automaton *automaton_bitwise(struct automata *all, unsigned truths, unsigned a, unsigned b,
                                    unsigned result);

/* Accepts just these tuples. Each has a number for each variable, in rising order of those. */
struct automaton *automaton_of_tuples(struct automata *all, uint64_t variables,
                                      const uint64_t *tuples, size_t count);

/* The variable is the weight of some place. */
struct automaton *automaton_is_weight(struct automata *all, unsigned variable);

#endif
