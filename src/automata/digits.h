/* A way to write numbers: in a small base, or as sums of Fibonacci numbers, no two of them
 * neighbours. */
#ifndef AUTOMATA_DIGITS_H
#define AUTOMATA_DIGITS_H

#include <stdbool.h>

#include "base/arithmetic.h"

enum { MAX_RADIX = 10, MAX_DIGITS = 186 /* of a number below 2^126 */ };

struct digits {
    unsigned radix; /* how many digits there are */
    bool is_fibonacci;
};

/* The digits that a number begins with, read from the highest. */
struct prefix {
    int128 value;
    int128 lower; /* in Fibonacci digits: its value if each place were worth the one below */
};

static inline struct prefix prefix_with(struct digits digits, struct prefix prefix, int128 digit)
{
    if (digits.is_fibonacci)
        return (struct prefix){prefix.value + prefix.lower + digit, prefix.value + digit};
    return (struct prefix){prefix.value * digits.radix + digit, 0};
}

/* What a 1 in this place is worth, counted from 0. It is 0 if that is 2^120 or more. */
uint128 digits_weight(struct digits digits, uint64_t place);

/* Writes them from the lowest, with zeros up to MAX_DIGITS. Returns how many count. */
unsigned digits_spell(struct digits digits, uint128 number, uint8_t out[MAX_DIGITS]);

#endif
