/* Questions about given numbers, each at the index of its variable. Any thread may ask them. */
#ifndef AUTOMATA_SOLVE_H
#define AUTOMATA_SOLVE_H

#include "automata/automaton.h"

bool automaton_accepts(const struct automaton *automaton, const uint128 numbers[NVARIABLES]);

enum solution { SOLVED, NO_SOLUTION, SOLVER_LACKS_MEMORY };

/*
 * Changes the numbers of the `unknown` variables to some that are accepted, if there are any below
 * 2^64. A lone unknown gets the least that is not below its present number.
 */
enum solution automaton_solve(const struct automaton *automaton, uint64_t unknown,
                              uint128 numbers[NVARIABLES]);

#endif
