/* The golden ratio, phi, in exact integers. */
#ifndef GAMES_CLASSIC_GOLDEN_H
#define GAMES_CLASSIC_GOLDEN_H

#include <stdbool.h>

#include "base/arithmetic.h"

/* The first 128 bits after phi's point. */
#define PHI_HIGH UINT64_C(0x9e3779b97f4a7c15)
#define PHI_LOW UINT64_C(0xf39cc0605cedc834)

/* Is x <= phi * n? phi is the positive root of x^2 = x + 1. Needs n < 2^63. */
static inline bool is_within_phi_times(uint64_t x, uint64_t n)
{
    return x <= n || (uint128)x * (x - n) <= (uint128)n * n;
}

static inline uint64_t floor_phi_times(uint64_t n)
{
    uint64_t estimate = n + (uint64_t)((uint128)n * PHI_HIGH >> 64); /* exact, or one too small */
    return estimate + is_within_phi_times(estimate + 1, n);
}

#endif
