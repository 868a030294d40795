/* Decimal numbers in arguments and in answers. Files go through text/. */
#ifndef BASE_STRINGS_DECIMAL_H
#define BASE_STRINGS_DECIMAL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { DECIMAL_MAX_DIGITS = 20 };

struct range {
    uint64_t low, high; /* inclusive */
};

/* For numbers below 2^63, in a loop that compilers vectorise. */
static inline bool range_holds_all(struct range range, const uint64_t *numbers, size_t count)
{
    uint64_t high = range.high < INT64_MAX ? range.high : INT64_MAX;
    uint64_t borrows = 0;
    for (size_t i = 0; i < count; i++)
        borrows |= (numbers[i] - range.low) | (high - numbers[i]);
    return borrows >> 63 == 0;
}

extern const uint64_t powers_of_ten[DECIMAL_MAX_DIGITS];

static inline bool is_digit(int c)
{
    return c >= '0' && c <= '9';
}

static inline size_t decimal_length(uint64_t n)
{
    /* 1233 / 4096 is just below log10(2). */
    size_t estimate = (size_t)(64 - __builtin_clzll(n | 1)) * 1233 >> 12;
    return estimate + ((n | 1) >= powers_of_ten[estimate]);
}

/* Returns the end of the number. May write DECIMAL_MAX_DIGITS bytes, whatever its length. */
char *decimal_put(char *out, uint64_t n);

/* These read from *text and move it past what they read. A range is `N` or `LOW..HIGH`. */
bool decimal_take(const char **text, uint64_t *n);
bool decimal_take_range(const char **text, struct range *range);

/* These want the whole text. A size may end in K, M, G or T, for powers of 1024. */
bool decimal_parse(const char *text, uint64_t *n);
bool decimal_parse_range(const char *text, struct range *range);
bool decimal_parse_size(const char *text, uint64_t *nbytes);

#endif
