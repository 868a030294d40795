/* Loops, a block of rounds at a time. */
#ifndef LANGUAGE_BLOCK_H
#define LANGUAGE_BLOCK_H

#include "language/scope.h"

/* The values of a loop's variable. */
struct rounds {
    struct column column;
    uint64_t count;
};

static inline struct rounds rounds_of(const struct scope *scope, const struct instruction *loop,
                                      int64_t first, int64_t last)
{
    if (loop->operation == OP_EACH) {
        struct array array = scope->arrays[loop->a].array;
        return (struct rounds){{.lanes = array.items}, array.count};
    }
    return (struct rounds){{NULL, first, 1},
                           first <= last ? saturating_add((uint64_t)last - (uint64_t)first, 1) : 0};
}

/* The scope's first registers have the locals that are outside the loop. */
bool run_in_blocks(struct scope *scope, const struct instruction *loop, struct rounds rounds);

/* Runs a move line for components in a row: a lane each, with the last counter rising by 1. */
bool run_across(struct scope *scope, struct code code, unsigned ncounters, size_t count);

#endif
