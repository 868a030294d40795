/*
 * Smith's labelling, for m = 0, 1, .... A candidate has an option of each value below m. A vertex
 * is covered once it has an option of value m. A candidate gets m if it is not covered, and each of
 * its options has a value or is covered. The covered candidates are those for m + 1.
 */
#include <stdlib.h>

#include "games/graph/solving.h"

struct progress {
    uint32_t nunvalued;  /* of its options */
    uint32_t nopen;      /* of those, the ones that are not covered */
    uint32_t stage;      /* the m that it is a candidate for */
    uint32_t covered_at; /* the last such m, plus 1 */
};

struct labelling {
    struct graph *graph;
    struct lists *predecessors;
    struct progress *progress; /* by index */
    uint32_t *candidates, *eligible;
    size_t ncandidates, neligible;
    uint32_t value, round;
};

static void cover(struct labelling *labelling, uint32_t vertex)
{
    struct progress *progress = labelling->progress;
    struct list list = list_of(labelling->predecessors, vertex);
    progress[vertex].covered_at = labelling->value + 1;
    if (progress[vertex].stage == labelling->value) {
        progress[vertex].stage++;
        labelling->candidates[labelling->ncandidates++] = vertex;
    }
    for (size_t i = 0; i < list.count; i++) {
        struct progress *before = &progress[list.items[i]];
        if (before->stage == labelling->value && --before->nopen == 0)
            labelling->eligible[labelling->neligible++] = list.items[i];
    }
}

static void give_value(struct labelling *labelling, uint32_t vertex)
{
    struct graph *graph = labelling->graph;
    struct list list = list_of(labelling->predecessors, vertex);
    graph->values[vertex] = labelling->value;
    graph->rounds[vertex] = labelling->round;
    for (size_t i = 0; i < list.count; i++) {
        struct progress *before = &labelling->progress[list.items[i]];
        before->nunvalued--;
        if (before->covered_at != labelling->value + 1 && graph->values[list.items[i]] == NO_VALUE)
            cover(labelling, list.items[i]);
    }
}

/* False if it is cancelled. */
static bool run_stage(struct labelling *labelling)
{
    labelling->neligible = 0;
    for (size_t i = 0; i < labelling->ncandidates; i++) {
        struct progress *progress = &labelling->progress[labelling->candidates[i]];
        progress->nopen = progress->nunvalued;
        if (progress->nopen == 0)
            labelling->eligible[labelling->neligible++] = labelling->candidates[i];
    }
    labelling->ncandidates = 0;
    for (size_t i = 0; i < labelling->neligible; labelling->round++)
        for (size_t end = labelling->neligible; i < end; i++) {
            if (is_cancelled(&labelling->graph->game.settings.observer))
                return false;
            give_value(labelling, labelling->eligible[i]);
        }
    return true;
}

static void list_vertices(struct labelling *labelling)
{
    struct graph *graph = labelling->graph;
    for (size_t i = 0; i < edges_listed(graph); i++) {
        struct edge edge = edges_of(graph)[i];
        graph->values[edge.ends[FROM]] = NO_VALUE;
        labelling->progress[edge.ends[FROM]].nunvalued += is_edge(edge);
    }
    for (uint32_t vertex = 0; vertex < graph->nindices; vertex++)
        if (graph->values[vertex] == NO_VALUE || list_of(labelling->predecessors, vertex).count) {
            graph->values[vertex] = NO_VALUE;
            labelling->candidates[labelling->ncandidates++] = vertex;
        }
    graph->nvertices = labelling->ncandidates;
}

enum solution solve_with_cycles(struct graph *graph)
{
    size_t count = graph->nindices + 1;
    free(graph->rounds);
    graph->rounds = calloc(count, sizeof *graph->rounds);
    struct labelling labelling = {graph,
                                  lists_build(graph, TO, graph->game.settings.threads),
                                  calloc(count, sizeof *labelling.progress),
                                  malloc(count * sizeof *labelling.candidates),
                                  malloc(count * sizeof *labelling.eligible),
                                  .round = 1};
    bool allocated = graph->rounds && labelling.predecessors && labelling.progress &&
                     labelling.candidates && labelling.eligible;
    enum solution solution = allocated ? SOLVED : LACKS_MEMORY;
    if (allocated)
        list_vertices(&labelling);
    for (; solution == SOLVED && labelling.ncandidates > 0; labelling.value++)
        solution = run_stage(&labelling) ? SOLVED : CANCELLED;
    free(labelling.predecessors);
    free(labelling.progress);
    free(labelling.candidates);
    free(labelling.eligible);
    return solution;
}
