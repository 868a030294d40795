/* Gives a graph its values: here if a set of its vertices fits in a word, and else by a queue. */
#include <string.h>

#include "games/graph/solving.h"

/* The last bit of a set stands for a root, whose successors are all the vertices. */
enum { ROOT = 63 };

enum { STEPS_PER_EDGE = 150 }; /* to read it, and to solve it */

static inline uint64_t set_of(uint64_t vertex)
{
    return UINT64_C(1) << vertex;
}

/*
 * Lists successors before predecessors, and returns the set of those listed. A depth-first search
 * enters and leaves each vertex once, so it can run without a branch to mispredict. On a cycle it
 * goes round until its steps are used up.
 */
static uint64_t sort_few(const uint64_t *successors, size_t nvertices, uint8_t *order)
{
    uint8_t path[2 * ROOT + 2] = {ROOT};
    uint64_t done = 0;
    uint64_t vertex = ROOT;
    for (size_t step = 0, depth = 1; step < 2 * nvertices; step++) {
        uint64_t open = successors[vertex] & ~done;
        uint64_t is_done = open == 0;
        uint64_t parent = path[depth - 1];
        uint64_t child = lowest_bit(open | set_of(ROOT));
        path[depth] = *order = (uint8_t)vertex;
        order += is_done;
        done |= is_done << vertex;
        depth += 1 - 2 * is_done;
        vertex = child ^ ((child ^ parent) & -is_done);
    }
    return done;
}

/* Most values are small, so the first few are tried all at once. */
static inline uint32_t mex_of_set(uint64_t options, const uint64_t *with_value)
{
    enum { AT_ONCE = 4 };
    unsigned missing = 1U << AT_ONCE;
    for (unsigned value = 0; value < AT_ONCE; value++)
        missing |= (unsigned)!(options & with_value[value]) << value;
    uint32_t mex = lowest_bit(missing);
    while (options & with_value[mex])
        mex++;
    return mex;
}

static enum solution solve_few(struct graph *graph)
{
    uint64_t successors[ROOT + 1] = {0};
    uint64_t with_value[ROOT + 1] = {0};
    uint64_t vertices = 0;
    for (size_t i = 0; i < edges_listed(graph); i++) {
        struct edge edge = edges_of(graph)[i];
        uint64_t to = is_edge(edge) ? set_of(edge.ends[TO]) : 0;
        successors[edge.ends[FROM]] |= to;
        vertices |= set_of(edge.ends[FROM]) | to;
    }
    successors[ROOT] = vertices;
    graph->nvertices = count_bits(vertices);
    uint8_t order[ROOT + 1] = {0};
    if (sort_few(successors, graph->nvertices, order) != vertices)
        return HAS_CYCLE;
    for (size_t i = 0; i < graph->nvertices; i++) {
        uint32_t value = graph->values[order[i]] = mex_of_set(successors[order[i]], with_value);
        with_value[value] |= set_of(order[i]);
    }
    return SOLVED;
}

/* A vertex that no edge has was added alone. */
static void solve_isolated(struct graph *graph)
{
    for (size_t i = 0, nlone = edges_listed(graph) - graph->nedges; nlone > 0; i++) {
        struct edge edge = edges_of(graph)[i];
        if (is_edge(edge))
            continue;
        nlone--;
        if (graph->values[edge.ends[FROM]] == NO_VERTEX) {
            graph->values[edge.ends[FROM]] = 0;
            graph->nvertices++;
        }
    }
}

bool graph_solve(struct graph *graph, grundy_error *error)
{
    if (!edges_are_dense(graph) && !edges_hash(graph, error))
        return false;
    graph->game.nsteps += STEPS_PER_EDGE * edges_listed(graph);
    size_t nbytes = graph->nindices * sizeof *graph->values;
    graph->values = buffer_reserve(&graph->value_store, nbytes);
    if (!graph->values)
        return fail_memory(error);
    memset(graph->values, (uint8_t)NO_VERTEX, nbytes);
    enum solution solution = graph->game.settings.draws ? solve_with_cycles(graph)
                             : graph->nindices <= ROOT  ? solve_few(graph)
                                                        : solve_by_queue(graph);
    if (solution == HAS_CYCLE)
        return graph_fail_cycle(graph, error);
    if (solution != SOLVED)
        return solution == CANCELLED ? fail_cancelled(error) : fail_memory(error);
    solve_isolated(graph);
    return true;
}
