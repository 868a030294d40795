/* For numbers up to 2^63. */
#ifndef LANGUAGE_NUMBER_THEORY_H
#define LANGUAGE_NUMBER_THEORY_H

#include "base/arithmetic.h"
#include "base/buffer.h"

uint64_t common_divisor(uint64_t a, uint64_t b);
uint64_t square_root(uint64_t n); /* rounded down */
bool is_prime(uint64_t n);

/* Fills the list in rising order, and adds its work to *nsteps. False for lack of memory. */
bool list_divisors(uint64_t n, struct buffer *list, uint64_t *nsteps);

#endif
