/* What the Set-Nim baselines share: the amounts from the command line, and the plain table. */
#ifndef SET_H
#define SET_H

#include <stdint.h>
#include <stdlib.h>

enum { MAX_AMOUNTS = 1000 };

static int amounts[MAX_AMOUNTS], namounts;

/* From a list like 2,5. */
static inline void parse_amounts(char *list)
{
    do
        amounts[namounts++] = (int)strtol(list, &list, 10);
    while (*list++ == ',' && namounts < MAX_AMOUNTS);
}

/* The plain loop: stamp each option's value, then find the first value without the stamp. */
static inline uint16_t *plain_table(int max_heap)
{
    static int stamps[MAX_AMOUNTS + 1];
    uint16_t *values = calloc((size_t)max_heap + 1, sizeof *values);
    if (!values)
        abort();
    for (int heap = 1; heap <= max_heap; heap++) {
        for (int i = 0; i < namounts; i++)
            if (amounts[i] <= heap)
                stamps[values[heap - amounts[i]]] = heap;
        uint16_t mex = 0;
        while (stamps[mex] == heap)
            mex++;
        values[heap] = mex;
    }
    return values;
}

#endif
