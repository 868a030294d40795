/* What variables and array registers hold. */
#ifndef LANGUAGE_VALUE_H
#define LANGUAGE_VALUE_H

#include <string.h>

#include "base/buffer.h"

struct array {
    const int64_t *items;
    size_t count;
};

/* All zeros is nothing yet. */
struct value {
    bool is_set;
    int64_t number;
    struct array array; /* in `store`, or borrowed from another value */
    struct buffer store;
    struct buffer digits; /* of its long numbers */
};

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

/* Returns the steps that it took. */
uint64_t sort_integers(int64_t *items, size_t count);

/*
 * A field that is only put is never negative and never computed with, so it may have any length.
 * From 2^63 on, its digits are kept in its value, and a negative number says where they begin.
 */
struct long_number {
    int64_t small;
    const char *digits;
    size_t ndigits;
};

/* What stands for the digits that are appended next, with a NUL after them. */
static inline int64_t next_long_mark(const struct value *value)
{
    return -1 - (int64_t)value->digits.nbytes;
}

static inline struct long_number long_number_in(const struct value *value, int64_t number)
{
    if (number >= 0 || !value->digits.nbytes)
        return (struct long_number){.small = number};
    const char *digits = value->digits.bytes + (-1 - number);
    return (struct long_number){INT64_MAX, digits, strlen(digits)};
}

static inline int long_compare(struct long_number a, struct long_number b)
{
    if (a.ndigits != b.ndigits)
        return a.ndigits < b.ndigits ? -1 : 1;
    return a.digits ? memcmp(a.digits, b.digits, a.ndigits)
                    : (a.small > b.small) - (a.small < b.small);
}

#endif
