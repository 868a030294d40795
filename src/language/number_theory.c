#include "language/number_theory.h"

#include <stdlib.h>

static const uint8_t small_primes[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};

uint64_t common_divisor(uint64_t a, uint64_t b)
{
    while (b != 0) {
        uint64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

/* Newton's steps fall until they reach the root. */
uint64_t square_root(uint64_t n)
{
    if (n == 0)
        return 0;
    uint64_t root = UINT64_C(2) << highest_bit(n) / 2;
    for (uint64_t next = 0; root > 1 && (next = (root + n / root) / 2) < root;)
        root = next;
    return root;
}

static uint64_t multiply_mod(uint64_t a, uint64_t b, uint64_t modulus)
{
    return (uint64_t)((uint128)a * b % modulus);
}

static bool passes_miller_rabin(uint64_t n, uint64_t base)
{
    unsigned nsquarings = lowest_bit(n - 1);
    uint64_t power = 1;
    for (uint64_t rest = (n - 1) >> nsquarings; rest; rest /= 2, base = multiply_mod(base, base, n))
        power = rest & 1 ? multiply_mod(power, base, n) : power;
    if (power == 1)
        return true;
    while (power != n - 1 && --nsquarings > 0)
        power = multiply_mod(power, power, n);
    return power == n - 1;
}

/* The first four bases decide every number below 3 * 10^9, and all twelve any below 2^64. */
bool is_prime(uint64_t n)
{
    for (size_t i = 0; i < COUNT_OF(small_primes); i++)
        if (n % small_primes[i] == 0)
            return n == small_primes[i];
    for (size_t i = 0; n > 1 && i < (n < 3000000000 ? 4 : COUNT_OF(small_primes)); i++)
        if (!passes_miller_rabin(n, small_primes[i]))
            return false;
    return n > 1;
}

/* Pollard's rho, for a composite number. */
static uint64_t find_factor(uint64_t n, uint64_t *nsteps)
{
    for (size_t i = 0; i < COUNT_OF(small_primes); i++)
        if (n % small_primes[i] == 0)
            return small_primes[i];
    uint64_t factor = n;
    for (uint64_t shift = 1; factor == n; shift++) {
        factor = 1;
        for (uint64_t slow = 2, fast = 2; factor == 1; *nsteps += 50) {
            slow = (multiply_mod(slow, slow, n) + shift) % n;
            for (int i = 0; i < 2; i++)
                fast = (multiply_mod(fast, fast, n) + shift) % n;
            factor = common_divisor(larger(slow, fast) - smaller(slow, fast), n);
        }
    }
    return factor;
}

bool list_divisors(uint64_t n, struct buffer *list, uint64_t *nsteps)
{
    list->nbytes = 0;
    if (n > 0 && !buffer_push(list, 1))
        return false;
    while (n > 1) {
        uint64_t prime = n;
        while (!is_prime(prime))
            prime = find_factor(prime, nsteps);
        for (size_t from = 0, count = buffer_count(list); n % prime == 0; n /= prime)
            for (size_t i = 0; i < count; i++)
                if (!buffer_push(list, buffer_numbers(list)[from++] * prime))
                    return false;
        *nsteps += 100;
    }
    if (list->nbytes)
        qsort(list->bytes, buffer_count(list), sizeof n, compare_numbers);
    *nsteps += 10 * buffer_count(list);
    return true;
}
