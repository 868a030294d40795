/*
 * Counting by remainders. The modulus is below 2^80, or 0 for 2^128: a count that is known to be
 * below that comes out exact, however its parts wrap.
 */
#ifndef BASE_RESIDUE_H
#define BASE_RESIDUE_H

#include "base/arithmetic.h"

static inline uint128 residue_of(uint128 n, uint128 modulus)
{
    return modulus && n >= modulus ? n % modulus : n;
}

static inline uint128 residue_add(uint128 a, uint128 b, uint128 modulus)
{
    return a + b >= modulus ? a + b - modulus : a + b;
}

static inline uint128 residue_subtract(uint128 a, uint128 b, uint128 modulus)
{
    return a < b ? a - b + modulus : a - b;
}

static inline uint128 residue_multiply(uint128 a, uint128 b, uint128 modulus)
{
    const uint128 half = (uint128)1 << 40;
    return residue_of(residue_of(a * (b / half), modulus) * half + a * (b % half), modulus);
}

static inline uint128 residue_power(uint128 base, uint64_t exponent, uint128 modulus)
{
    uint128 power = residue_of(1, modulus);
    for (; exponent; exponent /= 2, base = residue_multiply(base, base, modulus))
        if (exponent % 2)
            power = residue_multiply(power, base, modulus);
    return power;
}

#endif
