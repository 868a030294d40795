/* The wand by `scanf` and the plain four-dimensional table. Reads t-lines, with counters up to 14.
 */
#include <limits.h>

#include "naive.h"

enum { MAX_COUNTER = 14, MAX_WEIGHT = 10 * MAX_COUNTER };

static unsigned char table[MAX_WEIGHT / 4 + 1][MAX_WEIGHT / 3 + 1][MAX_WEIGHT / 2 + 1]
                          [MAX_WEIGHT + 1];

static unsigned option(int a, int b, int c, int d)
{
    return a < 0 || b < 0 || c < 0 || d < 0 ? 0 : 1U << table[d][c][b][a];
}

static unsigned char grundy(int a, int b, int c, int d)
{
    unsigned seen = option(a - 1, b, c, d) | option(a, b - 2, c, d) | option(a, b, c - 3, d) |
                    option(a, b, c, d - 4) | option(a + 2, b - 1, c, d) |
                    option(a + 1, b + 1, c - 1, d) | option(a + 1, b, c + 1, d - 1) |
                    option(a, b + 2, c, d - 1);
    return (unsigned char)__builtin_ctz(~seen);
}

int main(void)
{
    double start = omp_get_wtime();
    for (int d = 0; 4 * d <= MAX_WEIGHT; d++)
        for (int c = 0; 3 * c + 4 * d <= MAX_WEIGHT; c++)
            for (int b = 0; 2 * b + 3 * c + 4 * d <= MAX_WEIGHT; b++)
                for (int a = 0; a + 2 * b + 3 * c + 4 * d <= MAX_WEIGHT; a++)
                    table[d][c][b][a] = grundy(a, b, c, d);
    double table_seconds = omp_get_wtime() - start;

    for (long left = scan_number(LONG_MAX); left > 0; left--) {
        long x[4];
        for (int i = 0; i < 4; i++)
            x[i] = scan_number(MAX_COUNTER);
        printf("%d\n", table[x[3]][x[2]][x[1]][x[0]] != 0);
    }
    report_seconds(table_seconds, omp_get_wtime() - start);
    return 0;
}
