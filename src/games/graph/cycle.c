/*
 * The cycle that is named is the first that a depth-first search meets, in the order of the input.
 * The search has a stack of its own: recursion would overflow on a long path.
 */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "games/graph/solving.h"

enum { MAX_VERTICES_NAMED = 12 };
enum { UNSEEN, ON_PATH, DONE };

struct step {
    uint32_t vertex, next_edge;
};

static void name_cycle(const struct graph *graph, const struct step *path, size_t depth,
                       uint32_t again, grundy_error *error)
{
    size_t start = 0;
    while (path[start].vertex != again)
        start++;
    struct buffer text = {0};
    bool written = true;
    for (size_t i = start; i < depth && i < start + MAX_VERTICES_NAMED; i++)
        written &= buffer_printf(&text, "%" PRIu64 " -> ", graph_label(graph, path[i].vertex));
    fail(error, GRUNDY_BAD_INPUT,
         "the graph has a cycle, %s%s%" PRIu64
         ", so a game might never end; remove one of its edges, or use --draws",
         written ? text.bytes : "", depth - start > MAX_VERTICES_NAMED ? "... -> " : "",
         graph_label(graph, again));
    buffer_free(&text);
}

static bool finds_cycle_from(const struct graph *graph, const struct lists *successors,
                             struct step *path, uint32_t root, grundy_error *error)
{
    uint32_t *marks = graph->values;
    size_t depth = 0;
    uint32_t next = root;
    while (marks[next] != ON_PATH) {
        if (marks[next] == UNSEEN) {
            marks[next] = ON_PATH;
            path[depth++] = (struct step){next, successors->first[next]};
        }
        for (; depth > 0; depth--) {
            struct step step = path[depth - 1];
            if (step.next_edge < successors->first[step.vertex + 1])
                break;
            marks[step.vertex] = DONE;
        }
        if (depth == 0)
            return false;
        next = successors->items[path[depth - 1].next_edge++];
    }
    name_cycle(graph, path, depth, next, error);
    return true;
}

bool graph_fail_cycle(struct graph *graph, grundy_error *error)
{
    if (!edges_hash(graph, error))
        return false;
    struct lists *successors = lists_build(graph, FROM, graph->game.settings.threads);
    struct step *path = calloc(graph->nindices, sizeof *path);
    if (successors && path) {
        memset(graph->values, UNSEEN, graph->nindices * sizeof *graph->values);
        for (uint32_t root = 0; !finds_cycle_from(graph, successors, path, root, error); root++)
            continue;
    } else {
        fail_memory(error);
    }
    free(successors);
    free(path);
    return false;
}
