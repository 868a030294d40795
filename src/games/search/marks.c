#include "games/search/marks.h"

#include <stdlib.h>
#include <string.h>

/* In quarters of a step, for each component. A long stride misses the nearest cache. */
enum { NEAR_QUARTERS = 6, FAR_QUARTERS = 8, LISTED_QUARTERS = 10, NEAR_STRIDE = 16 };
enum { CALL_STEPS = 10, LANES_PER_POLL = 1 << 20 };

bool marks_grow(struct marks *marks)
{
    const uint64_t count = larger(2 * marks->count, 64);
    uint32_t *stamps = count <= CELL_KNOWN ? calloc(count, sizeof *stamps) : NULL;
    if (!stamps)
        return false;
    free(marks->stamps);
    *marks = (struct marks){stamps, 0, count};
    return true;
}

void marks_clear(struct marks *marks)
{
    if (++marks->stamp == 0) {
        memset(marks->stamps, 0, marks->count * sizeof *marks->stamps);
        marks->stamp = 1;
    }
}

/* The cells of one component of linear options. */
struct track {
    const uint32_t *first;
    int64_t stride;
};

static bool find_track(const struct store *store, const struct column *columns, struct mask live,
                       struct track *track)
{
    uint64_t index = 0;
    uint64_t stride = 0;
    for (unsigned i = 0; i < store->width; i++) {
        if (columns[i].lanes ||
            larger((uint64_t)columns[i].first,
                   (uint64_t)column_at(columns[i], lane_at(live, live.count - 1))) >=
                store->sides[i])
            return false;
        index = index * store->sides[i] + (uint64_t)columns[i].first;
        stride = stride * store->sides[i] + (uint64_t)columns[i].step;
    }
    *track = (struct track){store->cells + index, (int64_t)stride};
    return true;
}

/* Where a block's components are found: on tracks if there are any, else from their columns. */
struct cells {
    const struct store *store;
    const struct track *tracks;
    const struct column *columns;
    unsigned width, nparts;
    struct mask live;
};

/* An option's value, with CELL_KNOWN only if the box has all of its components. */
static inline __attribute__((always_inline)) uint32_t value_at(struct cells cells, uint64_t at)
{
    const uint64_t lane = lane_at(cells.live, at);
    uint32_t value = 0;
    uint32_t known = CELL_KNOWN;
    for (unsigned part = 0; part < cells.nparts; part++) {
        uint64_t index = 0;
        for (unsigned i = 0; !cells.tracks && i < cells.width; i++) {
            const uint64_t counter =
                (uint64_t)column_at(cells.columns[part * cells.width + i], lane);
            if (counter >= cells.store->sides[i])
                return 0;
            index = index * cells.store->sides[i] + counter;
        }
        const uint32_t cell =
            cells.tracks ? cells.tracks[part].first[(int64_t)lane * cells.tracks[part].stride]
                         : cells.store->cells[index];
        value ^= cell;
        known &= cell;
    }
    return cells.nparts == 1 ? value : value ^ ((value ^ known) & CELL_KNOWN);
}

/* Returns the first live lane, from `at` on, that needs more than the box has. */
static inline __attribute__((always_inline)) uint64_t mark(const struct marks *marks,
                                                           struct cells cells, uint64_t at)
{
    uint32_t *restrict stamps = marks->stamps;
    const uint32_t stamp = marks->stamp;
    for (; at + BATCH <= cells.live.count; at += BATCH) {
        uint32_t values[BATCH];
        uint32_t known = CELL_KNOWN;
#pragma GCC unroll 8
        for (size_t i = 0; i < BATCH; i++)
            known &= values[i] = value_at(cells, at + i);
        if (!known)
            break;
        for (size_t i = 0; i < BATCH; i++)
            stamps[values[i] - (size_t)CELL_KNOWN] = stamp;
    }
    for (uint32_t value = 0; at < cells.live.count && (value = value_at(cells, at)) & CELL_KNOWN;
         at++)
        stamps[value - CELL_KNOWN] = stamp;
    return at;
}

/* The commonest shapes get loops of their own. */
static __attribute__((noinline)) uint64_t
mark_boxed(const struct marks *marks, const struct store *store, const struct options *options,
           const struct track *tracks, struct mask live, uint64_t at)
{
    const unsigned nparts = options->ncolumns / store->width;
    const struct mask all = {NULL, live.count};
    if (!tracks && options->ncolumns == 1)
        return mark(marks,
                    (struct cells){store, NULL, (struct column[]){*options->columns}, 1, 1, live},
                    at);
    if (!tracks)
        return mark(marks,
                    (struct cells){store, NULL, options->columns, store->width, nparts, live}, at);
    if (nparts == 1 && live.lanes)
        return mark(marks, (struct cells){.tracks = (struct track[]){tracks[0]}, .nparts = 1, live},
                    at);
    if (nparts == 1)
        return mark(marks, (struct cells){.tracks = (struct track[]){tracks[0]}, .nparts = 1, all},
                    at);
    if (nparts == 2 && !live.lanes)
        return mark(
            marks,
            (struct cells){.tracks = (struct track[]){tracks[0], tracks[1]}, .nparts = 2, all}, at);
    return mark(marks, (struct cells){.tracks = tracks, .nparts = nparts, live}, at);
}

uint64_t marks_add_boxed(struct marks *marks, const struct store *store,
                         const struct options *options, uint64_t at, struct meter *meter)
{
    struct track tracks[MAX_MOVE_NUMBERS];
    bool is_linear = true;
    uint64_t quarters = options->ncolumns ? 0 : NEAR_QUARTERS;
    for (unsigned i = 0, part = 0; i < options->ncolumns; i += store->width, part++) {
        is_linear =
            is_linear && find_track(store, options->columns + i, options->live, &tracks[part]);
        quarters += !is_linear                                        ? LISTED_QUARTERS
                    : magnitude_of(tracks[part].stride) < NEAR_STRIDE ? NEAR_QUARTERS
                                                                      : FAR_QUARTERS;
    }
    const struct mask some = {options->live.lanes,
                              smaller(options->live.count, at + LANES_PER_POLL)};
    const uint64_t end = mark_boxed(marks, store, options, is_linear ? tracks : NULL, some, at);
    meter_charge(meter, (end - at) * quarters / 4 + CALL_STEPS);
    return end;
}
