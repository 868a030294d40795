/*
 * Finite automata that stand for sets of tuples of natural numbers. One reads a digit of each of
 * its variables at a time, the highest first. Those digits together are a letter, in which the
 * variable with the lowest number counts least. State 0 starts, and leading zeros keep it there.
 *
 * Every function that takes an automaton uses it up, unless it is const. NULL stands for one that
 * could not be made, and gives NULL in turn, so only the end of a long chain needs a test.
 */
#ifndef AUTOMATA_AUTOMATON_H
#define AUTOMATA_AUTOMATON_H

#include "automata/digits.h"
#include "base/hash_table.h"
#include "base/meter.h"

enum { NVARIABLES = 64 };

#define NO_STATE UINT32_MAX

/* What automata that are combined have in common. It must outlive them, and stay in its place. */
struct automata {
    struct digits digits;
    struct meter *meter;
    uint64_t max_nbytes, nbytes; /* of all that exist */
    grundy_error *error; /* GRUNDY_OUT_OF_REACH if one is too large, or the meter is spent */
};

struct automaton {
    struct automata *all;
    size_t nowners;
    uint64_t variables; /* a bit for each */
    uint32_t nstates, nletters;
    uint32_t dead; /* the state from which nothing is accepted, or NO_STATE */
    bool *accepts;
    uint32_t steps[]; /* a row of letters for each state */
};

static inline uint64_t variable_bit(unsigned variable)
{
    return UINT64_C(1) << variable;
}

static inline uint32_t automaton_step(const struct automaton *automaton, uint32_t state,
                                      uint32_t letter)
{
    return automaton->steps[(size_t)state * automaton->nletters + letter];
}

/* What a digit of this variable counts in a letter. */
uint32_t letter_weight(struct digits digits, uint64_t variables, unsigned variable);

/* All zeros, to be filled in and then minimised. */
struct automaton *automaton_new(struct automata *all, uint64_t variables, uint64_t nstates);

/* The one with the fewest states. All of its states must be reachable. */
struct automaton *automaton_minimise(struct automaton *automaton);

/* Gives it one more owner. */
struct automaton *automaton_keep(struct automaton *automaton);
void automaton_free(struct automaton *automaton);

/* Makes an automaton from the states that can be reached, each known by a key of numbers. */
struct builder {
    struct automata *all;
    uint64_t variables;
    uint32_t nletters;
    struct hash_table states;
    struct buffer steps, accepts;
    struct buffer key; /* of the state whose row is next */
    size_t offset;     /* of the one after it, in the table */
    bool failed;
};

void builder_open(struct builder *builder, struct automata *all, uint64_t variables,
                  const uint64_t *start, size_t count);

/* The key of the next state, which needs builder_accept and a step for each letter. Else NULL. */
const uint64_t *builder_next(struct builder *builder);
void builder_accept(struct builder *builder, bool accepts);

/* True if that state is a new one. */
bool builder_step(struct builder *builder, const uint64_t *key, size_t count);
struct automaton *builder_close(struct builder *builder);

#endif
