#include "language/number_theory.h"

#include <stdlib.h>

enum { DIVISION_STEPS = 14, PRODUCT_STEPS = 12 };

static const uint8_t small_primes[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};

uint64_t common_divisor(uint64_t a, uint64_t b, struct meter *meter)
{
    for (uint64_t rest = 0; b != 0; a = b, b = rest) {
        rest = a % b;
        meter_charge(meter, DIVISION_STEPS);
    }
    return a;
}

/* Newton's steps fall until they reach the root. */
uint64_t square_root(uint64_t n, struct meter *meter)
{
    if (n == 0)
        return 0;
    uint64_t root = UINT64_C(2) << highest_bit(n) / 2;
    for (uint64_t next = 0; root > 1 && (next = (root + n / root) / 2) < root; root = next)
        meter_charge(meter, DIVISION_STEPS);
    return root;
}

/* Montgomery's way to multiply by an odd modulus without dividing. x is kept as x * 2^64. */
struct modulus {
    uint64_t n, inverse; /* by 2^64 */
};

static struct modulus modulus_of(uint64_t n)
{
    uint64_t inverse = n;
    while (n * inverse != 1)
        inverse *= 2 - n * inverse;
    return (struct modulus){n, inverse};
}

static uint64_t multiply_by(struct modulus modulus, uint64_t a, uint64_t b)
{
    const uint128 product = (uint128)a * b;
    const uint64_t high = (uint64_t)(product >> 64);
    const uint64_t taken =
        (uint64_t)((uint128)((uint64_t)product * modulus.inverse) * modulus.n >> 64);
    return high - taken + (high < taken ? modulus.n : 0);
}

static bool passes_miller_rabin(struct modulus modulus, uint64_t base)
{
    const uint64_t n = modulus.n;
    const uint64_t one = -n % n;
    unsigned nsquarings = lowest_bit(n - 1);
    uint64_t power = one;
    base = (uint64_t)((uint128)base * one % n);
    for (uint64_t rest = (n - 1) >> nsquarings; rest; rest /= 2) {
        power = multiply_by(modulus, power, rest & 1 ? base : one);
        base = multiply_by(modulus, base, base);
    }
    if (power == one)
        return true;
    while (power != n - one && --nsquarings > 0)
        power = multiply_by(modulus, power, power);
    return power == n - one;
}

/* 0 if it has none. */
static uint64_t small_factor(uint64_t n, struct meter *meter)
{
    meter_charge(meter, 30);
#pragma GCC unroll 12
    for (size_t i = 0; i < COUNT_OF(small_primes); i++)
        if (n % small_primes[i] == 0)
            return small_primes[i];
    return 0;
}

/* The first four bases decide every number below 3 * 10^9, and all twelve any below 2^64. */
bool is_prime(uint64_t n, struct meter *meter)
{
    const uint64_t factor = small_factor(n, meter);
    if (factor || n == 1)
        return n == factor;
    const struct modulus modulus = modulus_of(n);
    for (size_t i = 0; i < (n < 3000000000 ? 4 : COUNT_OF(small_primes)); i++) {
        meter_charge(meter, 4 * DIVISION_STEPS + PRODUCT_STEPS * highest_bit(n));
        if (!passes_miller_rabin(modulus, small_primes[i]))
            return false;
    }
    return true;
}

/* Pollard's rho, for a composite number. Ever more differences share one gcd. */
static uint64_t find_factor(uint64_t n, struct meter *meter)
{
    uint64_t factor = small_factor(n, meter);
    if (factor)
        return factor;
    const struct modulus modulus = modulus_of(n);
    for (uint64_t shift = 1; factor == 0 || factor == n; shift++) {
        uint64_t slow = 2;
        uint64_t fast = 2;
        factor = 1;
        for (uint64_t done = 0; factor == 1;) {
            uint64_t product = 1;
            for (uint64_t end = done + done / 16 + 1; done < end; done++) {
                slow = multiply_by(modulus, slow, slow) + shift;
                for (int i = 0; i < 2; i++)
                    fast = multiply_by(modulus, fast, fast) + shift;
                product = multiply_by(modulus, product, larger(slow, fast) - smaller(slow, fast));
                meter_charge(meter, 2 * PRODUCT_STEPS);
            }
            factor = common_divisor(product, n, meter);
        }
    }
    return factor;
}

bool list_divisors(uint64_t n, struct buffer *list, struct meter *meter)
{
    list->nbytes = 0;
    if (n > 0 && !buffer_push(list, 1))
        return false;
    while (n > 1) {
        uint64_t prime = n;
        while (!is_prime(prime, meter))
            prime = find_factor(prime, meter);
        for (size_t from = 0, count = buffer_count(list); n % prime == 0; n /= prime)
            for (size_t i = 0; i < count; i++)
                if (!buffer_push(list, buffer_numbers(list)[from++] * prime))
                    return false;
    }
    if (list->nbytes)
        qsort(list->bytes, buffer_count(list), sizeof n, compare_numbers);
    meter_charge(meter, 100 * buffer_count(list));
    return true;
}
