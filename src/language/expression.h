/* An expression as it was written: a tree of operations, which is read to reason about it. */
#ifndef LANGUAGE_EXPRESSION_H
#define LANGUAGE_EXPRESSION_H

#include "base/error.h"
#include "language/instructions.h"

/*
 * On the left of an OP_LIST is what fills it. That is an OP_FOR, OP_EACH or OP_IF, with its range,
 * array or condition on the left and its body on the right; or else an OP_APPEND or
 * OP_APPEND_ARRAY, with an item on the left and any further one on the right.
 */
struct expression {
    enum operation operation;
    unsigned slot;   /* of a variable or a local */
    uint32_t locals; /* a bit for each that it depends on */
    unsigned depth;
    bool has_list; /* then no block can compute it */
    int64_t number;
    const int64_t *items; /* of a table */
    const struct expression *left, *right;
    const struct expression *next; /* in a list */
    const char *name;              /* of a variable */
    struct place place;
    struct code code; /* of a whole expression outside move lines; its result is in FIRST_SPARE */
};

static inline bool is_array(const struct expression *expression)
{
    return operations[expression->operation].result == TYPE_ARRAY;
}

static inline bool is_variable(const struct expression *expression, unsigned slot)
{
    return (expression->operation == OP_VARIABLE || expression->operation == OP_ARRAY) &&
           expression->slot == slot;
}

#endif
