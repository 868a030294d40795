/* The contest solver for the wand: one thread, and a remainder per digit. Reads t-lines. */
#include "contest.h"

static inline unsigned read_modulo(unsigned modulus)
{
    unsigned x = 0;
    for (int c = first_digit(); c >= '0'; c = next_byte())
        x = (x * 10 + (unsigned)(c - '0')) % modulus;
    return x;
}

int main(void)
{
    for (uint64_t left = read_number(); left > 0; left--) {
        unsigned a = read_modulo(2);
        unsigned b = read_modulo(3);
        unsigned c = read_modulo(2);
        unsigned d = read_modulo(3);
        put_outcome((a + c) % 2 != (b + d) % 3);
    }
    return 0;
}
