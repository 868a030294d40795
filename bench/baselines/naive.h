/* What the naive solvers share. They say how long their tables took, as `--stats=json` does. */
#ifndef NAIVE_H
#define NAIVE_H

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

enum { OUT_OF_RANGE = 3 }; /* an exit status */

static inline long scan_number(long most)
{
    long number = 0;
    if (scanf("%ld", &number) != 1 || number > most)
        exit(OUT_OF_RANGE);
    return number;
}

static inline void report_seconds(double table_seconds, double all_seconds)
{
    fprintf(stderr, "{\"table_seconds\": %f, \"query_seconds\": %f}\n", table_seconds,
            all_seconds - table_seconds);
}

#endif
