/*
 * A field that is only put is never negative and never computed with, so it may have any length.
 * From 2^63 on, its digits are kept in its value, and a negative number says where they begin.
 */
#ifndef LANGUAGE_LONG_NUMBER_H
#define LANGUAGE_LONG_NUMBER_H

#include <string.h>

#include "language/expression.h"

/* A number of any length. With digits, which have no leading zero, it is 2^63 or more. */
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
