/*
 * A vertex whose value is known sets that bit in each of its predecessors. One that has heard from
 * all its successors joins the queue, and its value is its lowest clear bit. Unlike a depth-first
 * search, this knows which memory it will need next, and can fetch it early.
 */
#include <stdlib.h>
#include <string.h>

#include "games/graph/solving.h"

enum {
    LARGE_VALUE = 31, /* values from here on share the last bit */
    AHEAD = 16,       /* steps, from a prefetch to the use of what it brings */
    MAX_NEWS = 1024
};

struct waiting {
    uint32_t nunknown; /* of its successors */
    uint32_t options;  /* a bit for the value of each of the others */
};

struct ready {
    uint32_t vertex, options;
};

struct sweep {
    struct graph *graph;
    struct lists *predecessors;
    struct waiting *waiting; /* by index */
    struct ready *queue;
    size_t nqueued, ntaken;
    size_t nedges_followed;
    struct lists *successors; /* only for large values */
    struct buffer seen;       /* the same */
};

/*
 * What predecessors have yet to be told. Lists are short, so a loop for each would spend its time
 * on a mispredicted end; they are joined here, for one long loop.
 */
struct news {
    size_t count;
    uint32_t vertices[MAX_NEWS + LIST_OVERREAD], bits[MAX_NEWS + LIST_OVERREAD];
};

static void tell(struct sweep *sweep, struct news *news)
{
    struct waiting *waiting = sweep->waiting;
    struct ready *end = sweep->queue + sweep->nqueued;
    for (size_t i = 0, count = news->count; i < count; i++) {
        if (i + 2 * (size_t)AHEAD < count)
            __builtin_prefetch(&waiting[news->vertices[i + 2 * (size_t)AHEAD]]);
        uint32_t vertex = news->vertices[i];
        struct waiting now = {waiting[vertex].nunknown - 1,
                              waiting[vertex].options | news->bits[i]};
        waiting[vertex] = now;
        *end = (struct ready){vertex, now.options};
        end += now.nunknown == 0;
    }
    sweep->nqueued = (size_t)(end - sweep->queue);
    sweep->nedges_followed += news->count;
    news->count = 0;
}

static inline void announce(struct sweep *sweep, struct news *news, struct list list, uint32_t bit)
{
    do {
        size_t count = smaller(list.count, LIST_OVERREAD);
        memcpy(news->vertices + news->count, list.items, LIST_OVERREAD * sizeof *list.items);
        for (size_t i = 0; i < LIST_OVERREAD; i++)
            news->bits[news->count + i] = bit;
        news->count += count;
        if (news->count > MAX_NEWS)
            tell(sweep, news);
        list = (struct list){list.items + count, list.count - count};
    } while (list.count > 0);
}

/* NO_VERTEX for lack of memory. */
static uint32_t large_mex(struct sweep *sweep, uint32_t vertex)
{
    const struct graph *graph = sweep->graph;
    if (!sweep->successors)
        sweep->successors = lists_build(graph, FROM, graph->game.settings.threads);
    if (!sweep->successors)
        return NO_VERTEX;
    struct list list = list_of(sweep->successors, vertex);
    bool *seen = buffer_reserve(&sweep->seen, list.count + 1);
    if (!seen)
        return NO_VERTEX;
    memset(seen, false, list.count + 1);
    for (size_t i = 0; i < list.count; i++)
        seen[smaller(graph->values[list.items[i]], list.count)] = true;
    uint32_t mex = LARGE_VALUE;
    while (mex < list.count && seen[mex])
        mex++;
    return mex;
}

/* Each step needs what the one before has fetched: a list's place, and then the list. */
static inline __attribute__((always_inline)) void prefetch_lists(const struct sweep *sweep)
{
    if (sweep->ntaken + 2 * (size_t)AHEAD >= sweep->nqueued)
        return;
    const struct ready *soon = sweep->queue + sweep->ntaken + AHEAD;
    const uint32_t *items = list_of(sweep->predecessors, soon->vertex).items;
    __builtin_prefetch(&sweep->predecessors->first[soon[AHEAD].vertex]);
    __builtin_prefetch(&sweep->graph->values[soon->vertex]);
    __builtin_prefetch(items);
    __builtin_prefetch(items + LIST_OVERREAD - 1);
}

static enum solution drain(struct sweep *sweep)
{
    struct news news;
    news.count = 0;
    while (sweep->ntaken < sweep->nqueued) {
        if (sweep->ntaken % 4096 == 0 && is_cancelled(&sweep->graph->game.settings.observer))
            return CANCELLED;
        prefetch_lists(sweep);
        struct ready ready = sweep->queue[sweep->ntaken++];
        uint32_t value = lowest_bit(~(uint64_t)ready.options);
        if (value > LARGE_VALUE && (value = large_mex(sweep, ready.vertex)) == NO_VERTEX)
            return LACKS_MEMORY;
        sweep->graph->values[ready.vertex] = value;
        announce(sweep, &news, list_of(sweep->predecessors, ready.vertex),
                 UINT32_C(1) << smaller(value, LARGE_VALUE));
        if (sweep->ntaken == sweep->nqueued)
            tell(sweep, &news);
    }
    sweep->graph->nvertices = sweep->nqueued;
    return sweep->nedges_followed == sweep->graph->nedges ? SOLVED : HAS_CYCLE;
}

static void queue_sinks(struct sweep *sweep, const uint32_t *nsuccessors)
{
    for (uint32_t vertex = 0; vertex < sweep->graph->nindices; vertex++) {
        sweep->waiting[vertex] = (struct waiting){nsuccessors[vertex], 0};
        if (nsuccessors[vertex] == 0 && list_of(sweep->predecessors, vertex).count > 0)
            sweep->queue[sweep->nqueued++] = (struct ready){vertex, 0};
    }
}

static bool prepare(struct sweep *sweep)
{
    const struct graph *graph = sweep->graph;
    sweep->predecessors = lists_build(graph, TO, graph->game.settings.threads);
    sweep->waiting = malloc_large(graph->nindices * sizeof *sweep->waiting);
    sweep->queue = malloc_large((graph->nindices + 1) * sizeof *sweep->queue);
    uint32_t *nsuccessors = lists_lengths(graph, FROM, graph->game.settings.threads);
    bool prepared = sweep->predecessors && sweep->waiting && sweep->queue && nsuccessors;
    if (prepared)
        queue_sinks(sweep, nsuccessors);
    free(nsuccessors);
    return prepared;
}

enum solution solve_by_queue(struct graph *graph)
{
    struct sweep sweep = {.graph = graph};
    enum solution solution = prepare(&sweep) ? drain(&sweep) : LACKS_MEMORY;
    free(sweep.predecessors);
    free(sweep.waiting);
    free(sweep.queue);
    free(sweep.successors);
    buffer_free(&sweep.seen);
    return solution;
}
