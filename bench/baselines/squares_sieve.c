/*
 * Subtract-a-square by a plain bit sieve: each losing heap marks the heaps that reach it.
 * Usage: squares_sieve MAX_HEAP; reads lone heaps, and prints their outcomes.
 */
#include <stdlib.h>

#include "contest.h"

int main(int argc, char **argv)
{
    if (argc != 2)
        return 2;
    uint64_t max_heap = strtoull(argv[1], NULL, 10);
    uint64_t *wins = calloc(max_heap / 64 + 1, sizeof *wins);
    if (!wins)
        abort();
    for (uint64_t heap = 0; heap <= max_heap; heap++)
        if (!(wins[heap / 64] >> heap % 64 & 1))
            for (uint64_t to = heap + 1, step = 3; to <= max_heap; to += step, step += 2)
                wins[to / 64] |= UINT64_C(1) << to % 64;
    while (first_digit() != EOF) {
        input_next--;
        uint64_t heap = read_number();
        put_outcome((int)(wins[heap / 64] >> heap % 64 & 1));
    }
    free(wins);
    return 0;
}
