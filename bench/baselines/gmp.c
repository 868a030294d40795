/*
 * Numbers of any length by GMP's `mpz_set_str` and `mpz_fdiv_ui`, on one thread.
 * Usage: gmp (the wand, in t-lines), or gmp AMOUNTS PERIOD (Set-Nim with no preperiod, in lines).
 */
#include <stdio.h>
#include <string.h>

#include <gmp.h>

#include "set.h"

static mpz_t number;

static unsigned long residue(const char *digits, unsigned long modulus)
{
    mpz_set_str(number, digits, 10);
    return mpz_fdiv_ui(number, modulus);
}

static int wand_wins(char *line)
{
    unsigned long sums[2] = {0, 0};
    for (unsigned long i = 0; i < 4; i++)
        sums[i % 2] += residue(strtok(i ? NULL : line, " \r\n"), 2 + i % 2);
    return sums[0] % 2 != sums[1] % 3;
}

static int heaps_win(char *line, const uint16_t *values, unsigned long period)
{
    unsigned sum = 0;
    for (char *word = strtok(line, " \r\n"); word; word = strtok(NULL, " \r\n"))
        sum ^= values[residue(word, period)];
    return sum != 0;
}

int main(int argc, char **argv)
{
    char *line = NULL;
    size_t capacity = 0;
    uint16_t *values = NULL;
    unsigned long period = argc > 2 ? strtoul(argv[2], NULL, 10) : 0;
    mpz_init(number);
    if (period) {
        parse_amounts(argv[1]);
        values = plain_table((int)period);
    }
    for (long i = 0; getline(&line, &capacity, stdin) > 0; i++)
        if (period || i > 0)
            puts((period ? heaps_win(line, values, period) : wand_wins(line)) ? "1" : "0");
    free(line);
    free(values);
    return 0;
}
