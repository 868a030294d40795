/* A counting sort. Each thread takes a part of the edges, and has counters of its own. */
#include <stdlib.h>
#include <string.h>

#include "base/ring.h"
#include "games/graph/solving.h"

enum {
    EDGES_PER_THREAD = 1 << 18, /* fewer do not pay for its start */
    AHEAD = 32                  /* edges, from a prefetch to the use of what it brings */
};

struct sort {
    const struct graph *graph;
    enum edge_end by;
    size_t nparts;
    uint32_t *counters; /* by part and index: how many edges, and later where the next one goes */
    uint32_t *items;
};

struct part {
    const struct edge *edge, *end;
    uint32_t *counters;
};

static struct part part_of(const struct sort *sort, size_t part)
{
    const struct graph *graph = sort->graph;
    return (struct part){edges_of(graph) + edges_listed(graph) * part / sort->nparts,
                         edges_of(graph) + edges_listed(graph) * (part + 1) / sort->nparts,
                         sort->counters + part * graph->nindices};
}

static void for_each_part(struct sort *sort, void (*work)(void *sort, struct ring_block block))
{
    ring_for((struct ring_loop){0, sort->nparts, 1, work, .context = sort}, (unsigned)sort->nparts);
}

static inline bool has_edge_at(struct part part, ptrdiff_t ahead)
{
    return part.end - part.edge > ahead && is_edge(part.edge[ahead]);
}

static void count_part(void *context, struct ring_block block)
{
    const struct sort *sort = context;
    struct part part = part_of(sort, block.first);
    const enum edge_end by = sort->by;
    memset(part.counters, 0, sort->graph->nindices * sizeof *part.counters);
    for (; part.edge != part.end; part.edge++) {
        if (has_edge_at(part, AHEAD))
            __builtin_prefetch(&part.counters[part.edge[AHEAD].ends[by]]);
        if (is_edge(*part.edge))
            part.counters[part.edge->ends[by]]++;
    }
}

static void place_part(void *context, struct ring_block block)
{
    enum { FAR_AHEAD = 2 * AHEAD };
    const struct sort *sort = context;
    struct part part = part_of(sort, block.first);
    const enum edge_end by = sort->by;
    uint32_t *items = sort->items;
    for (; part.edge != part.end; part.edge++) {
        if (has_edge_at(part, FAR_AHEAD))
            __builtin_prefetch(&part.counters[part.edge[FAR_AHEAD].ends[by]]);
        if (has_edge_at(part, AHEAD))
            __builtin_prefetch(&items[part.counters[part.edge[AHEAD].ends[by]]]);
        if (is_edge(*part.edge))
            items[part.counters[part.edge->ends[by]]++] = part.edge->ends[!by];
    }
}

/* The sort has no counters if memory is lacking. */
static struct sort count_edges(const struct graph *graph, enum edge_end by, unsigned threads)
{
    /* Counters must not outweigh the edges. */
    size_t most = graph->nedges / larger(EDGES_PER_THREAD, graph->nindices);
    struct sort sort = {graph, by,
                        .nparts = most > 1 ? smaller(most, machine_threads(threads)) : 1};
    sort.counters = malloc_large((sort.nparts * graph->nindices + 1) * sizeof *sort.counters);
    if (sort.counters)
        for_each_part(&sort, count_part);
    return sort;
}

static void allot_places(const struct sort *sort, uint32_t *first)
{
    size_t nindices = sort->graph->nindices;
    uint32_t place = 0;
    for (size_t vertex = 0; vertex < nindices; vertex++) {
        first[vertex] = place;
        for (size_t part = 0; part < sort->nparts; part++) {
            uint32_t count = sort->counters[part * nindices + vertex];
            sort->counters[part * nindices + vertex] = place;
            place += count;
        }
    }
    first[nindices] = place;
}

struct lists *lists_build(const struct graph *graph, enum edge_end by, unsigned threads)
{
    struct sort sort = count_edges(graph, by, threads);
    size_t nwords = graph->nindices + 1 + graph->nedges + LIST_OVERREAD;
    struct lists *lists =
        sort.counters ? malloc_large(sizeof *lists + nwords * sizeof(uint32_t)) : NULL;
    if (lists) {
        sort.items = lists->items = lists->first + graph->nindices + 1;
        allot_places(&sort, lists->first);
        for_each_part(&sort, place_part);
    }
    free(sort.counters);
    return lists;
}

uint32_t *lists_lengths(const struct graph *graph, enum edge_end by, unsigned threads)
{
    struct sort sort = count_edges(graph, by, threads);
    for (size_t part = 1; sort.counters && part < sort.nparts; part++)
        for (size_t vertex = 0; vertex < graph->nindices; vertex++)
            sort.counters[vertex] += sort.counters[part * graph->nindices + vertex];
    return sort.counters;
}
