/*
 * The rare-value method on one thread, without vectors, and with the best masks given.
 * Usage: octal_rare officers|grundys-game HEAP; prints that heap and its value.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NVALUES = 512 };

static unsigned short *values;
static int *rare_heaps, nrare;
static unsigned char is_common[NVALUES];

/* Officers takes 1 and may leave the rest whole; Grundy's game takes 0 and needs unequal parts. */
static int value_of(int rest, int may_leave_whole, int last_part)
{
    unsigned char seen[NVALUES] = {0};
    if (may_leave_whole && rest > 0)
        seen[values[rest]] = 1;
    for (int i = 0; i < nrare && rare_heaps[i] < rest; i++)
        if (may_leave_whole || 2 * rare_heaps[i] != rest)
            seen[values[rare_heaps[i]] ^ values[rest - rare_heaps[i]]] = 1;

    int candidate = 0;
    int nmissing = 0;
    for (; seen[candidate] || !is_common[candidate]; candidate++)
        nmissing += !seen[candidate];
    memset(seen + candidate, 1, (size_t)(NVALUES - candidate));
    for (int part = 1; part <= last_part && nmissing > 0; part++) {
        int value = values[part] ^ values[rest - part];
        if (!seen[value]) {
            seen[value] = 1;
            nmissing--;
        }
    }
    return nmissing ? (int)((unsigned char *)memchr(seen, 0, NVALUES) - seen) : candidate;
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    int officers = !strcmp(argv[1], "officers");
    int last = (int)strtol(argv[2], NULL, 10);
    values = calloc((size_t)last + 1, sizeof *values);
    rare_heaps = calloc((size_t)last + 1, sizeof *rare_heaps);
    if (!values || !rare_heaps)
        return 2;
    for (unsigned value = 0; value < NVALUES; value++)
        is_common[value] = (unsigned char)__builtin_parity(value & (officers ? 0x1ee : 0xfe));
    for (int heap = 1; heap <= last; heap++) {
        values[heap] = (unsigned short)value_of(heap - officers, officers, (heap - 1) / 2);
        if (!is_common[values[heap]])
            rare_heaps[nrare++] = heap;
    }
    printf("%d %d\n", last, values[last]);
    return 0;
}
