/* An automaton that accepts just one result for all arguments, as tables that find it quickly. */
#ifndef AUTOMATA_FUNCTION_H
#define AUTOMATA_FUNCTION_H

#include "automata/automaton.h"

enum { MAX_ARGUMENTS = 8 };

/* Where one of a set's states came from, and with which digits of the result. */
struct origin {
    uint16_t member, digits;
};

/* All zeros is none. Any thread may use it. */
struct function {
    struct digits digits;
    unsigned narguments;
    unsigned nplaces;    /* the digits of each argument that one look-up takes */
    struct divisor base; /* the radix to that power */
    uint32_t nletters, nsets, stride;
    uint32_t *steps;        /* by set and letter: the next set, times `nletters` */
    struct origin *origins; /* `stride` for each step; NULL if there is no result */
    uint16_t *accepted;     /* by set: 1 plus its member that accepts, or 0 */
    uint64_t *heads; /* by member of the first set: the result's digits before the arguments' */
};

/* The automaton's first variables are the arguments. If it has one more, that is the result. */
bool function_open(struct function *function, const struct automaton *automaton,
                   unsigned narguments);
void function_close(struct function *function);

/* Without a result, it gives 1 if the arguments are accepted, else 0. FUNCTION_OVERFLOW if it is
 * too large to find. The arguments must be below 2^63. */
#define FUNCTION_OVERFLOW (~(uint128)0)
uint128 function_at(const struct function *function, const uint64_t *arguments);

#endif
