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

uint32_t marks_mex(const struct marks *marks)
{
    enum { RUN = 32 }; /* that compilers compare at once */
    uint32_t mex = 0;
    for (uint32_t others = 0; mex < marks->count && marks_have(marks, mex + RUN - 1); mex += RUN) {
        for (size_t i = 0; i < RUN; i++)
            others |= marks->stamps[mex + i] ^ marks->stamp;
        if (others)
            break;
    }
    while (marks_have(marks, mex))
        mex++;
    return mex;
}

/* The cells of one component of linear options. */
struct track {
    int64_t first, stride; /* in the box */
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
    *track = (struct track){(int64_t)index, live.count > 1 || live.lanes ? (int64_t)stride : 0};
    return true;
}

#define INLINE static inline __attribute__((always_inline))

/* Where a block's components are found: on tracks if there are any, else from their columns. */
struct cells {
    const uint32_t *box;
    const uint64_t *sides;
    struct track *tracks; /* without a mask, they move on with each option that is read */
    const struct column *columns;
    unsigned width, nparts;
    struct mask live;
};

INLINE uint32_t cell_at(struct cells cells, unsigned part, uint64_t lane)
{
    if (cells.tracks) {
        struct track *track = &cells.tracks[part];
        const int64_t first = track->first;
        track->first += cells.live.lanes ? 0 : track->stride;
        return cells.box[first + (cells.live.lanes ? (int64_t)lane * track->stride : 0)];
    }
    uint64_t index = 0;
    for (unsigned i = 0; i < cells.width; i++) {
        const uint64_t counter = (uint64_t)column_at(cells.columns[part * cells.width + i], lane);
        if (counter >= cells.sides[i])
            return 0;
        index = index * cells.sides[i] + counter;
    }
    return cells.box[index];
}

/* Marks `count` options, if the box has them all. */
INLINE bool mark_batch(uint32_t *restrict stamps, uint32_t stamp, struct cells cells, uint64_t at,
                       size_t count)
{
    uint32_t values[BATCH] = {0};
    uint32_t known = CELL_KNOWN;
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++) {
        for (unsigned part = 0; part < cells.nparts; part++) {
            const uint32_t cell = cell_at(cells, part, lane_at(cells.live, at + i));
            values[i] ^= cell;
            known &= cell;
        }
    }
    for (size_t i = 0; known && i < count; i++)
        stamps[values[i] - (size_t)(cells.nparts % 2 * CELL_KNOWN)] = stamp;
    return known;
}

/* Returns the live lane at which a batch needed more than the box has. */
INLINE uint64_t mark(const struct marks *marks, struct cells cells, uint64_t at)
{
    const size_t batch = cells.nparts == 1 ? BATCH : BATCH / 2;
    uint32_t *const stamps = marks->stamps;
    const uint32_t stamp = marks->stamp;
    for (; at + batch <= cells.live.count; at += batch)
        if (!mark_batch(stamps, stamp, cells, at, batch))
            return at;
    while (at < cells.live.count && mark_batch(stamps, stamp, cells, at, 1))
        at++;
    return at;
}

/* The commonest shapes get loops of their own. */
static uint64_t mark_any(const struct marks *marks, struct cells cells, uint64_t at)
{
    const struct track *tracks = cells.tracks;
    const struct mask all = {NULL, cells.live.count};
    if (!tracks && cells.width * cells.nparts == 1)
        return mark(marks,
                    (struct cells){cells.box, cells.sides, NULL, (struct column[]){*cells.columns},
                                   1, 1, cells.live},
                    at);
    if (tracks && cells.nparts == 1 && cells.live.lanes)
        return mark(
            marks,
            (struct cells){cells.box, .tracks = (struct track[]){*tracks}, .nparts = 1, cells.live},
            at);
    if (tracks && cells.nparts == 1)
        return mark(
            marks, (struct cells){cells.box, .tracks = (struct track[]){*tracks}, .nparts = 1, all},
            at);
    if (tracks && cells.nparts == 2 && !cells.live.lanes)
        return mark(marks,
                    (struct cells){cells.box, .tracks = (struct track[]){tracks[0], tracks[1]},
                                   .nparts = 2, all},
                    at);
    return mark(marks, cells, at);
}

/* As with i and x - i for every i: the second half leaves what the first does. */
static bool are_mirrored(const struct track *tracks, uint64_t count)
{
    return tracks[0].stride == -tracks[1].stride &&
           tracks[1].first - tracks[0].first == (int64_t)(count - 1) * tracks[0].stride;
}

uint64_t marks_add_boxed(struct marks *marks, const struct store *store,
                         const struct options *options, uint64_t at, struct meter *meter)
{
    struct track tracks[MAX_MOVE_NUMBERS];
    struct cells cells = {store->cells, store->sides, tracks, options->columns, store->width, 0,
                          options->live};
    uint64_t quarters = options->ncolumns ? 0 : NEAR_QUARTERS;
    for (unsigned i = 0; i < options->ncolumns; i += store->width, cells.nparts++) {
        struct track *track = &tracks[cells.nparts];
        if (cells.tracks && !find_track(store, options->columns + i, options->live, track))
            cells.tracks = NULL;
        quarters += !cells.tracks                               ? LISTED_QUARTERS
                    : magnitude_of(track->stride) < NEAR_STRIDE ? NEAR_QUARTERS
                                                                : FAR_QUARTERS;
    }
    const bool is_unmasked = cells.tracks && !cells.live.lanes;
    if (is_unmasked && cells.nparts == 2 && are_mirrored(tracks, cells.live.count))
        cells.live.count = larger((cells.live.count + 1) / 2, at);
    const uint64_t last = cells.live.count;
    cells.live.count = smaller(last, at + LANES_PER_POLL);
    for (unsigned part = 0; is_unmasked && part < cells.nparts; part++)
        tracks[part].first += (int64_t)at * tracks[part].stride;
    const uint64_t end = mark_any(marks, cells, at);
    meter_charge(meter, (end - at) * quarters / 4 + CALL_STEPS);
    return end == last ? options->live.count : end;
}
