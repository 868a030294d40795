/* Each of these charges the meter for what it does. */
#ifndef LANGUAGE_NUMBER_THEORY_H
#define LANGUAGE_NUMBER_THEORY_H

#include "base/buffer.h"
#include "base/meter.h"

uint64_t common_divisor(uint64_t a, uint64_t b, struct meter *meter);
uint64_t square_root(uint64_t n, struct meter *meter);

/* For numbers below 2^63. The list is in rising order, and fails only for lack of memory. */
bool is_prime(uint64_t n, struct meter *meter);
bool list_divisors(uint64_t n, struct buffer *list, struct meter *meter);

#endif
