#ifndef BASE_ARITHMETIC_H
#define BASE_ARITHMETIC_H

#include <stddef.h>
#include <stdint.h>

_Static_assert(sizeof(size_t) == 8 && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "grundy needs a 64-bit little-endian processor");

__extension__ typedef unsigned __int128 uint128;
__extension__ typedef __int128 int128;

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

static inline uint64_t smaller(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static inline uint64_t larger(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

static inline uint64_t magnitude_of(int64_t n)
{
    return n < 0 ? -(uint64_t)n : (uint64_t)n;
}

static inline uint64_t saturating_add(uint64_t a, uint64_t b)
{
    return a + b < a ? UINT64_MAX : a + b;
}

static inline uint64_t saturating_multiply(uint64_t a, uint64_t b)
{
    return (uint128)a * b > UINT64_MAX ? UINT64_MAX : a * b;
}

/* For qsort. */
static inline int compare_numbers(const void *a, const void *b)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

static inline unsigned lowest_bit(uint64_t bits)
{
    return (unsigned)__builtin_ctzll(bits);
}

static inline unsigned highest_bit(uint64_t bits)
{
    return 63 - (unsigned)__builtin_clzll(bits);
}

static inline unsigned count_bits(uint64_t bits)
{
    return (unsigned)__builtin_popcountll(bits);
}

/* Remainders by multiplication, for a divisor that serves many numbers. */
struct divisor {
    uint64_t value, reciprocal;
};

static inline struct divisor divisor_of(uint64_t value)
{
    return (struct divisor){value, UINT64_MAX / value};
}

/* The remainder, or that plus the divisor: the estimated quotient is exact or one too small. */
static inline uint64_t rough_remainder_by(struct divisor divisor, uint64_t n)
{
    return n - (uint64_t)((uint128)n * divisor.reciprocal >> 64) * divisor.value;
}

static inline uint64_t remainder_by(struct divisor divisor, uint64_t n)
{
    uint64_t rest = rough_remainder_by(divisor, n);
    return smaller(rest, rest - divisor.value);
}

static inline uint64_t quotient_by(struct divisor divisor, uint64_t n)
{
    uint64_t quotient = (uint64_t)((uint128)n * divisor.reciprocal >> 64);
    return quotient + (n - quotient * divisor.value >= divisor.value);
}

#endif
