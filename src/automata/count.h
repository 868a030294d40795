/* How many tuples an automaton accepts, found by adding up paths. Any thread may ask. */
#ifndef AUTOMATA_COUNT_H
#define AUTOMATA_COUNT_H

#include "automata/automaton.h"

/*
 * The automaton's first variables are the arguments, each within a range. If it has one more, that
 * is the result, and no arguments have two.
 */
struct census {
    unsigned narguments;
    const struct range *ranges;
    uint128 result_limit; /* up to 2^120; larger results count as this one */
    uint128 modulus;      /* see residue.h */
    struct meter *meter;
    uint64_t max_nbytes;
};

struct result_count {
    uint128 result, count;
};

/* Appends result_counts for just the results that occur. Those of one result must be added up. */
bool automaton_count(const struct automaton *automaton, const struct census *census,
                     struct buffer *counts, grundy_error *error);

#endif
