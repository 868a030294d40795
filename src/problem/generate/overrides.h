/*
 * An option of `gen` replaces the range of the field that has its name. --cases counts the rounds
 * of an outer `repeat until`, and --queries those of an inner one.
 */
#ifndef PROBLEM_GENERATE_OVERRIDES_H
#define PROBLEM_GENERATE_OVERRIDES_H

#include "problem/bounds.h"

/* Does the request have any such option, or one that shapes the text? */
bool overrides_are_given(const struct gen_request *request);

/* Has it --fill largest, a field's fill, --close or --shape? */
bool request_is_planned(const struct gen_request *request);

/* Gives them to the subtask. It refuses those that the problem cannot follow. */
bool overrides_apply(struct subtask *subtask, const struct problem *problem,
                     const struct gen_request *request, grundy_error *error);

/* The slot of a name, or 0, which is no field's. */
unsigned slot_named(const struct program *program, const char *name);

/* Is this a `read` that ends in the array `values`? */
bool lists_values(const struct program *program, const struct statement *read);

/* In a graph with no cycle, and no edge twice. */
static inline uint64_t most_edges(uint64_t nvertices)
{
    return nvertices > 0 ? saturating_multiply(nvertices, nvertices - 1) / 2 : 0;
}

/* The fewest that can have so many edges, if those are within the limit. */
uint64_t vertices_for(uint64_t nedges);

#endif
