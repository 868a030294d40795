/*
 * Set-Nim as a fast contest program: one thread, a `fread` buffer, a plain table, no validation.
 * Usage: set_contest lines|t-counted AMOUNTS, or set_contest judge. Heaps go up to 10,000.
 */
#include <string.h>

#include "contest.h"
#include "set.h"

enum { MAX_HEAP = 10000 };

static int counted_position_wins(const uint16_t *values)
{
    unsigned sum = 0;
    for (uint64_t left = read_number(); left > 0; left--)
        sum ^= values[read_number()];
    return sum != 0;
}

static void answer_lines(const uint16_t *values)
{
    unsigned sum = 0;
    for (int c = next_byte(); c != EOF; c = next_byte()) {
        unsigned heap = 0;
        for (; c >= '0'; c = next_byte())
            heap = heap * 10 + (unsigned)(c - '0');
        sum ^= values[heap];
        if (c == '\n') {
            put_outcome(sum != 0);
            sum = 0;
        }
    }
}

int main(int argc, char **argv)
{
    if (argc > 2)
        parse_amounts(argv[2]);
    else
        for (uint64_t left = read_number(); left > 0; left--)
            amounts[namounts++] = (int)read_number();
    uint16_t *values = plain_table(MAX_HEAP);
    if (argc <= 2)
        puts(counted_position_wins(values) ? "Yes" : "No");
    else if (!strcmp(argv[1], "lines"))
        answer_lines(values);
    else
        for (uint64_t left = read_number(); left > 0; left--)
            put_outcome(counted_position_wins(values));
    free(values);
    return 0;
}
