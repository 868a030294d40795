/*
 * Set-Nim as it is usually taught: `scanf`, memoised recursion, and a new hash set for each mex.
 * Usage: set_naive t-counted AMOUNTS, or set_naive judge. Heaps go up to 10,000.
 */
#include <limits.h>

#include "naive.h"
#include "set.h"

enum { MAX_HEAP = 10000, NBUCKETS = 61 };

struct node {
    int value;
    struct node *next;
};

static int memo[MAX_HEAP + 1]; /* value + 1 */
static double table_seconds;

static int set_has(struct node *const *buckets, int value)
{
    for (const struct node *node = buckets[value % NBUCKETS]; node; node = node->next)
        if (node->value == value)
            return 1;
    return 0;
}

static void set_add(struct node **buckets, int value)
{
    if (set_has(buckets, value))
        return;
    struct node *node = malloc(sizeof *node);
    if (!node)
        abort();
    *node = (struct node){value, buckets[value % NBUCKETS]};
    buckets[value % NBUCKETS] = node;
}

static void set_free(struct node **buckets)
{
    for (int i = 0; i < NBUCKETS; i++) {
        for (struct node *next = NULL; buckets[i]; buckets[i] = next) {
            next = buckets[i]->next;
            free(buckets[i]);
        }
    }
    free(buckets);
}

static int grundy(int heap)
{
    if (memo[heap])
        return memo[heap] - 1;
    struct node **options = calloc(NBUCKETS, sizeof(struct node *));
    if (!options)
        abort();
    for (int i = 0; i < namounts; i++)
        if (amounts[i] <= heap)
            set_add(options, grundy(heap - amounts[i]));
    int mex = 0;
    while (set_has(options, mex))
        mex++;
    set_free(options);
    memo[heap] = mex + 1;
    return mex;
}

static int position_wins(void)
{
    int sum = 0;
    for (long left = scan_number(LONG_MAX); left > 0; left--) {
        int heap = (int)scan_number(MAX_HEAP);
        if (!memo[heap]) {
            double start = omp_get_wtime();
            grundy(heap);
            table_seconds += omp_get_wtime() - start;
        }
        sum ^= grundy(heap);
    }
    return sum != 0;
}

int main(int argc, char **argv)
{
    double start = omp_get_wtime();
    if (argc > 2) {
        parse_amounts(argv[2]);
        for (long left = scan_number(LONG_MAX); left > 0; left--)
            printf("%d\n", position_wins());
    } else {
        for (long left = scan_number(MAX_AMOUNTS); left > 0; left--)
            amounts[namounts++] = (int)scan_number(INT_MAX);
        puts(position_wins() ? "Yes" : "No");
    }
    report_seconds(table_seconds, omp_get_wtime() - start);
    return 0;
}
