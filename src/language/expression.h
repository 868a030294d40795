/* An expression as it was written: a tree of operations, which is read to reason about it. */
#ifndef LANGUAGE_EXPRESSION_H
#define LANGUAGE_EXPRESSION_H

#include "base/error.h"
#include "language/instructions.h"

struct expression {
    enum operation operation;
    unsigned slot;   /* of a variable or a local */
    uint32_t locals; /* a bit for each that it depends on */
    unsigned depth;
    int64_t number;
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
