/* Expressions on signed 64-bit integers, and on arrays of them. */
#ifndef LANGUAGE_EXPRESSION_H
#define LANGUAGE_EXPRESSION_H

#include "base/buffer.h"
#include "language/operators.h"

enum { MAX_LOCALS = 32 };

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
};

static inline bool is_array(const struct expression *expression)
{
    return expression->operation >= OP_ARRAY;
}

struct array {
    const int64_t *items;
    size_t count;
};

/* What a variable holds. All zeros is nothing yet. */
struct value {
    bool is_set;
    int64_t number;
    struct array array; /* in `store`, or borrowed from another value */
    struct buffer store;
    struct buffer digits; /* see long_number.h */
};

struct scope {
    const char *name; /* of the file */
    struct value *values;
    int64_t locals[MAX_LOCALS]; /* a move's counters and loop variables */
    uint64_t nsteps;            /* work whose amount the text does not show */
    grundy_error *error;
};

bool evaluate_tree(struct scope *scope, const struct expression *expression, int64_t *result);

static inline bool evaluate_number(struct scope *scope, const struct expression *expression,
                                   int64_t *result)
{
    if (expression->operation == OP_NUMBER)
        *result = expression->number;
    else if (expression->operation == OP_LOCAL)
        *result = scope->locals[expression->slot];
    else if (expression->operation == OP_VARIABLE && scope->values[expression->slot].is_set)
        *result = scope->values[expression->slot].number;
    else
        return evaluate_tree(scope, expression, result);
    return true;
}

/* The result lies in a variable, or else in `scratch`. */
bool evaluate_array(struct scope *scope, const struct expression *expression,
                    struct buffer *scratch, struct array *result);

/* A fault of the text that shows only when it runs. The message names the file and the place. */
PRINTF_LIKE(3) bool fail_in(const struct scope *scope, struct place place, const char *format, ...);

/* The same for an error that other code has filled in. */
bool blame(const struct scope *scope, struct place place);

static inline void value_set(struct value *value, int64_t number)
{
    value->is_set = true;
    value->number = number;
    value->digits.nbytes = 0;
}

/* Makes the value the array that its store holds. */
static inline void value_use_store(struct value *value)
{
    value->is_set = true;
    value->array = (struct array){(const void *)value->store.bytes, buffer_count(&value->store)};
}

/* These fail only for lack of memory. */
bool value_set_array(struct value *value, struct array array);
bool value_copy(struct value *to, const struct value *from);
bool value_borrow(struct value *to, const struct value *from);

/* Frees a list of values. It may be NULL. */
void values_free(struct value *values, size_t count);

void sort_integers(int64_t *items, size_t count);

#endif
