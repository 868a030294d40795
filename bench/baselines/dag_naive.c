/*
 * judge:dag as it is usually taught: `scanf`, linked lists of edges in arrays, and memoised
 * recursion from the tokens. Prints the position's value.
 */
#include <limits.h>

#include "naive.h"

static struct edge {
    int target, next;
} * edges;
static int *first_edge, *memo; /* value + 1 */
static int *stamps;

static int grundy(int vertex)
{
    if (memo[vertex])
        return memo[vertex] - 1;
    for (int i = first_edge[vertex]; i; i = edges[i].next)
        grundy(edges[i].target);
    for (int i = first_edge[vertex]; i; i = edges[i].next)
        stamps[memo[edges[i].target] - 1] = vertex;
    int mex = 0;
    while (stamps[mex] == vertex)
        mex++;
    memo[vertex] = mex + 1;
    return mex;
}

int main(void)
{
    long nvertices = scan_number(INT_MAX - 1);
    long nedges = scan_number(INT_MAX - 1);
    long ntokens = scan_number(LONG_MAX);
    edges = calloc((size_t)nedges + 1, sizeof *edges);
    first_edge = calloc((size_t)nvertices + 1, sizeof *first_edge);
    memo = calloc((size_t)nvertices + 1, sizeof *memo);
    stamps = calloc((size_t)nvertices + 1, sizeof *stamps);
    if (!edges || !first_edge || !memo || !stamps)
        abort();
    for (int i = 1; i <= nedges; i++) {
        long source = scan_number(nvertices);
        edges[i] = (struct edge){(int)scan_number(nvertices), first_edge[source]};
        first_edge[source] = i;
    }
    int sum = 0;
    for (; ntokens > 0; ntokens--)
        sum ^= grundy((int)scan_number(nvertices));
    printf("%d\n", sum);
    return 0;
}
