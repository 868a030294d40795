/* The walk of search/search.c, but over blocks of options, and with values that are mostly in a
 * box. */
#include "games/custom/searcher.h"

#include <stdlib.h>

#include "games/search/search.h"

/* A step is a few nanoseconds' work, so the default ends a failing search in seconds. */
#define DEFAULT_STEPS UINT64_C(1500000000)
enum { BOXED_PER_STEP = 4, STEPS_PER_HASH = 6 };

uint64_t step_budget(const struct settings *settings)
{
    return (settings->max_heap == MAX_HEAP_UNSET || settings->work_shift ? DEFAULT_STEPS
                                                                         : UINT64_C(1) << 42) >>
           settings->work_shift;
}

/* A frame is a component, and then how many options it may push: 0 until it has been entered. */
static size_t frame_nbytes(const struct searcher *searcher)
{
    return (searcher->store.width + 1) * sizeof(uint64_t);
}

static uint64_t *top_frame(const struct searcher *searcher)
{
    return (void *)(searcher->stack.bytes + searcher->stack.nbytes - frame_nbytes(searcher));
}

static bool push(struct searcher *searcher, const uint64_t *component)
{
    uint64_t *frame = buffer_reserve(&searcher->stack, frame_nbytes(searcher));
    if (!frame)
        return fail_memory(searcher->lister.scope.error);
    for (unsigned i = 0; i < searcher->store.width; i++)
        frame[i] = component[i]; /* NOLINT(clang-analyzer-core.uninitialized.Assign) */
    frame[searcher->store.width] = 0;
    searcher->stack.nbytes += frame_nbytes(searcher);
    searcher->npushes++;
    return true;
}

/* Marks the option's value, or pushes those of its components that have none. */
static bool take_option(struct searcher *searcher, const struct options *options, uint64_t lane)
{
    struct store *store = &searcher->store;
    struct lister *lister = &searcher->lister;
    uint64_t counters[MAX_MOVE_NUMBERS];
    uint32_t value = 0;
    if (!option_at(options, lane, counters))
        return true;
    for (unsigned i = 0; i < options->ncolumns; i += store->width) {
        uint32_t cell = store_get(store, counters + i);
        lister->scope.nsteps += store->outside.count ? STEPS_PER_HASH : 1;
        store->credit += store->outside.count > 0;
        value ^= cell;
        if (cell == ON_PATH)
            lister->failed = !fail_repeat(counters + i, store->width, lister->scope.error);
        else if (!cell && !lister->failed)
            lister->failed = !push(searcher, counters + i);
    }
    searcher->marks[value & (searcher->nmarks - 1)] = searcher->stamp;
    return !lister->failed && searcher->npushes < searcher->max_pushes;
}

/* The cells of one component of linear options. */
struct track {
    const uint32_t *first;
    int64_t stride;
};

static bool find_track(const struct store *store, const struct column *columns, uint64_t count,
                       struct track *track)
{
    uint64_t index = 0;
    uint64_t stride = 0;
    for (unsigned i = 0; i < store->width; i++) {
        if (larger((uint64_t)columns[i].first, (uint64_t)column_at(columns[i], count - 1)) >=
            store->sides[i])
            return false;
        index = index * store->sides[i] + (uint64_t)columns[i].first;
        stride = stride * store->sides[i] + (uint64_t)columns[i].step;
    }
    *track = (struct track){store->cells + index, (int64_t)stride};
    return true;
}

/* Returns the first lane, from `lane` on, that has a component without a value. */
static inline __attribute__((always_inline)) int64_t mark_tracks(const struct searcher *searcher,
                                                                 const struct track *tracks,
                                                                 unsigned ntracks, int64_t lane,
                                                                 int64_t count)
{
    uint32_t *restrict marks = searcher->marks;
    const uint32_t stamp = searcher->stamp;
    for (; lane < count; lane++) {
        uint32_t value = 0;
        uint32_t known = KNOWN;
        for (unsigned i = 0; i < ntracks; i++) {
            uint32_t cell = tracks[i].first[lane * tracks[i].stride];
            value ^= cell;
            known &= cell;
        }
        if (!known)
            break;
        marks[value & ~KNOWN] = stamp;
    }
    return lane;
}

static bool take_options(void *context, const struct options *options)
{
    struct searcher *searcher = context;
    struct lister *lister = &searcher->lister;
    struct track tracks[MAX_MOVE_NUMBERS];
    unsigned ntracks = 0;
    bool is_boxed = options->is_linear && options->count > 1 && options->count <= INT64_MAX;
    for (unsigned i = 0; is_boxed && i < options->ncolumns; i += searcher->store.width)
        is_boxed =
            find_track(&searcher->store, options->columns + i, options->count, &tracks[ntracks++]);
    if (options->count / BOXED_PER_STEP > lister->max_steps) {
        lister->failed = lister->is_over_budget = true;
        return false;
    }
    for (int64_t lane = 0, count = (int64_t)options->count; lane < count; lane++) {
        int64_t start = lane;
        if (is_boxed)
            lane = ntracks == 1   ? mark_tracks(searcher, tracks, 1, lane, count)
                   : ntracks == 2 ? mark_tracks(searcher, tracks, 2, lane, count)
                                  : mark_tracks(searcher, tracks, ntracks, lane, count);
        lister->scope.nsteps += (uint64_t)(lane - start) * larger(ntracks, 1) / BOXED_PER_STEP;
        if (lane < count && !take_option(searcher, options, (uint64_t)lane))
            return false;
    }
    return true;
}

/* The first option is most often the smallest, and so the best to solve first. */
static void reverse_frames(struct searcher *searcher, size_t nbytes_below)
{
    const size_t length = searcher->store.width + 1;
    uint64_t *low = (void *)(searcher->stack.bytes + nbytes_below);
    for (uint64_t *high = top_frame(searcher); low < high; low += length, high -= length) {
        for (size_t i = 0; i < length; i++) {
            uint64_t number = low[i];
            low[i] = high[i];
            high[i] = number;
        }
    }
}

static bool grow_marks(struct searcher *searcher)
{
    uint64_t nmarks = larger(2 * searcher->nmarks, 64);
    uint32_t *marks = nmarks <= KNOWN ? calloc(nmarks, sizeof *marks) : NULL;
    if (!marks)
        return fail_memory(searcher->lister.scope.error);
    free(searcher->marks);
    searcher->marks = marks;
    searcher->nmarks = nmarks;
    return true;
}

static bool enter(struct searcher *searcher, uint64_t *frame, const struct settings *settings)
{
    grundy_error *error = searcher->lister.scope.error;
    uint64_t nbytes = store_nbytes(&searcher->store) + searcher->stack.nbytes;
    if (is_cancelled(&settings->observer))
        return fail_cancelled(error);
    if (nbytes > settings->max_memory_nbytes)
        return fail_to_search(BOUND_BY_MEMORY, error);
    if (!store_set(&searcher->store, frame, ON_PATH))
        return fail_memory(error);
    frame[searcher->store.width] = 1;
    store_consider_box(&searcher->store, settings->max_memory_nbytes - nbytes);
    return true;
}

/* Closes the top frame, or pushes some of the options that it waits for. */
static bool step(struct searcher *searcher, const struct rules *rules,
                 const struct settings *settings)
{
    const unsigned width = searcher->store.width;
    const size_t nbytes_below = searcher->stack.nbytes;
    uint64_t *frame = top_frame(searcher);
    uint64_t component[MAX_WIDTH];
    if (!frame[width] && store_get(&searcher->store, frame)) {
        searcher->stack.nbytes -= frame_nbytes(searcher);
        return true;
    }
    if (!frame[width] && !enter(searcher, frame, settings))
        return false;
    for (unsigned i = 0; i < width; i++)
        component[i] = frame[i];
    searcher->npushes = 0;
    searcher->max_pushes = frame[width];
    frame[width] = saturating_multiply(frame[width], 2);
    if (++searcher->stamp == 0) {
        memset(searcher->marks, 0, searcher->nmarks * sizeof *searcher->marks);
        searcher->stamp = 1;
    }
    searcher->lister.scope.nsteps += 8;
    if (!list_options(&searcher->lister, rules, component) && searcher->lister.failed)
        return searcher->lister.is_over_budget &&
               fail_to_search(BOUND_BY_HEAP, searcher->lister.scope.error);
    if (searcher->npushes > 0) {
        reverse_frames(searcher, nbytes_below);
        return true;
    }
    uint32_t mex = 0;
    while (mex < searcher->nmarks && searcher->marks[mex] == searcher->stamp)
        mex++;
    if (mex == searcher->nmarks && !grow_marks(searcher))
        return false;
    if (++searcher->nsolved % 65536 == 0)
        observer_progress(&settings->observer, "search", searcher->nsolved, 0);
    searcher->stack.nbytes -= frame_nbytes(searcher);
    return store_set(&searcher->store, component, KNOWN | mex);
}

bool searcher_run(struct searcher *searcher, const struct rules *rules, const uint64_t *component,
                  const struct settings *settings, grundy_error *error)
{
    struct lister *lister = &searcher->lister;
    lister->scope.error = error;
    lister->max_steps = step_budget(settings);
    lister->take = take_options;
    lister->context = searcher;
    lister->is_over_budget = false;
    bool solved = check_search_start(component, searcher->store.width, settings, error) &&
                  (searcher->marks || grow_marks(searcher)) && push(searcher, component);
    while (solved && searcher->stack.nbytes)
        solved = step(searcher, rules, settings);
    for (; searcher->stack.nbytes; searcher->stack.nbytes -= frame_nbytes(searcher))
        if (top_frame(searcher)[searcher->store.width])
            store_set(&searcher->store, top_frame(searcher), 0);
    return solved;
}

void searcher_free(struct searcher *searcher)
{
    store_free(&searcher->store);
    lister_free(&searcher->lister);
    buffer_free(&searcher->stack);
    free(searcher->marks);
}
