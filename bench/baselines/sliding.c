/* Hand-made tables whose options slide. Usage: sliding wythoff|half LAST. Prints the last value. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A set of bits for each row, column and diagonal. */
static long wythoff(size_t last)
{
    const size_t nwords = 3 * last / 64 + 1;
    uint64_t *bits = calloc((3 * last + 3) * nwords, sizeof *bits);
    size_t value = 0;
    if (!bits)
        return -1;
    for (size_t a = 0; a <= last; a++) {
        uint64_t *row = memset(bits, 0, nwords * sizeof *bits);
        for (size_t b = 0; b <= last; b++) {
            uint64_t *column = bits + (1 + b) * nwords;
            uint64_t *diagonal = bits + (2 + 2 * last + a - b) * nwords;
            size_t word = 0;
            while ((row[word] | column[word] | diagonal[word]) == UINT64_MAX)
                word++;
            value =
                64 * word + (size_t)__builtin_ctzll(~(row[word] | column[word] | diagonal[word]));
            const uint64_t bit = UINT64_C(1) << value % 64;
            row[word] |= bit;
            column[word] |= bit;
            diagonal[word] |= bit;
        }
    }
    free(bits);
    return (long)value;
}

/* Take at most half: a count for each value in the window, and a tree of those that it lacks. */
static long half(size_t last)
{
    uint32_t *values = calloc(2 * last + 2, sizeof *values);
    uint64_t *full = calloc(3 * (last / 64 + 1), sizeof *full);
    if (!values || !full) {
        free(values);
        free(full);
        return -1;
    }
    uint32_t *counts = values + last + 1;
    uint64_t *levels[] = {full, full + last / 64 + 1, full + 2 * (last / 64 + 1)};
    for (size_t x = 1, from = 0; x <= last; x++) {
        size_t value = values[x - 1];
        counts[value]++;
        for (int i = 0; i < 3 && (levels[i][value / 64] |= UINT64_C(1) << value % 64) == UINT64_MAX;
             i++)
            value /= 64;
        for (; from < x - x / 2; from++) {
            value = values[from];
            const int nlevels = --counts[value] ? 0 : 3;
            for (int i = 0; i < nlevels; i++, value /= 64)
                levels[i][value / 64] &= ~(UINT64_C(1) << value % 64);
        }
        for (value = 0; levels[2][value] == UINT64_MAX;)
            value++;
        for (int i = 3; i-- > 0;)
            value = 64 * value + (size_t)__builtin_ctzll(~levels[i][value]);
        values[x] = (uint32_t)value;
    }
    const long value = values[last];
    free(values);
    free(full);
    return value;
}

int main(int argc, char **argv)
{
    const size_t last = argc == 3 ? strtoul(argv[2], NULL, 10) : 0;
    const long value = !last ? -1 : !strcmp(argv[1], "wythoff") ? wythoff(last) : half(last);
    return value < 0 || printf("%ld\n", value) < 0 ? 2 : 0;
}
