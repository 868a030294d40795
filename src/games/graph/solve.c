/* Values by depth-first search, on a stack of our own: recursion would overflow on a long path. */
#include <inttypes.h>
#include <stdlib.h>

#include "games/graph/graph.h"

#define UNSEEN UINT32_MAX
#define ON_PATH (UINT32_MAX - 1)

enum { MAX_VERTICES_NAMED = 12 };

struct step {
    uint32_t vertex, next_edge;
};

struct search {
    struct graph *graph;
    struct step *path;
    uint32_t *stamps; /* by value: the vertex, plus 1, that last had it as an option */
};

/* A counting sort of the edges by their starts. */
static void group_edges(struct graph *graph, size_t nvertices)
{
    const uint32_t *ends = (const void *)graph->edges.bytes;
    for (size_t edge = 0; edge < graph->nedges; edge++)
        graph->first_edge[ends[2 * edge]]++;
    for (size_t vertex = 1; vertex <= nvertices; vertex++)
        graph->first_edge[vertex] += graph->first_edge[vertex - 1];
    for (size_t edge = graph->nedges; edge-- > 0;)
        graph->successors[--graph->first_edge[ends[2 * edge]]] = ends[2 * edge + 1];
    buffer_free(&graph->edges);
}

static uint32_t mex_of_successors(const struct search *search, uint32_t vertex)
{
    const struct graph *graph = search->graph;
    for (uint32_t edge = graph->first_edge[vertex]; edge < graph->first_edge[vertex + 1]; edge++)
        search->stamps[graph->values[graph->successors[edge]]] = vertex + 1;
    uint32_t mex = 0;
    while (search->stamps[mex] == vertex + 1)
        mex++;
    return mex;
}

static bool fail_cycle(const struct search *search, size_t depth, uint32_t again,
                       grundy_error *error)
{
    const uint64_t *labels = buffer_numbers(&search->graph->vertices.labels);
    size_t start = 0;
    while (search->path[start].vertex != again)
        start++;
    struct buffer text = {0};
    bool written = true;
    for (size_t i = start; i < depth && i < start + MAX_VERTICES_NAMED; i++)
        written &= buffer_printf(&text, "%" PRIu64 " -> ", labels[search->path[i].vertex]);
    fail(error, GRUNDY_BAD_INPUT,
         "the graph has a cycle, %s%s%" PRIu64
         ", so a game might never end; remove one of its edges",
         written ? text.bytes : "", depth - start > MAX_VERTICES_NAMED ? "... -> " : "",
         labels[again]);
    buffer_free(&text);
    return false;
}

static bool solve_from(const struct search *search, uint32_t root, grundy_error *error)
{
    struct graph *graph = search->graph;
    size_t depth = 0;
    for (uint32_t next = root;;) {
        if (graph->values[next] == ON_PATH)
            return fail_cycle(search, depth, next, error);
        if (graph->values[next] == UNSEEN) {
            graph->values[next] = ON_PATH;
            search->path[depth++] = (struct step){next, graph->first_edge[next]};
        }
        for (; depth > 0; depth--) {
            struct step step = search->path[depth - 1];
            if (step.next_edge < graph->first_edge[step.vertex + 1])
                break;
            graph->values[step.vertex] = mex_of_successors(search, step.vertex);
        }
        if (depth == 0)
            return true;
        next = graph->successors[search->path[depth - 1].next_edge++];
    }
}

bool graph_solve(struct graph *graph, grundy_error *error)
{
    size_t nvertices = buffer_count(&graph->vertices.labels);
    graph->first_edge = calloc(nvertices + 1, sizeof *graph->first_edge);
    graph->successors = calloc(graph->nedges + 1, sizeof *graph->successors);
    graph->values = calloc(nvertices + 1, sizeof *graph->values);
    struct search search = {graph, calloc(nvertices + 1, sizeof *search.path),
                            calloc(nvertices + 1, sizeof *search.stamps)};
    bool solved =
        graph->first_edge && graph->successors && graph->values && search.path && search.stamps;
    if (solved) {
        group_edges(graph, nvertices);
        for (size_t vertex = 0; vertex < nvertices; vertex++)
            graph->values[vertex] = UNSEEN;
    } else {
        fail_memory(error);
    }
    for (uint32_t root = 0; solved && root < nvertices; root++)
        solved = solve_from(&search, root, error);
    free(search.path);
    free(search.stamps);
    return solved;
}
