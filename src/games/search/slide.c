/*
 * Neighbours on a line have nearly the same options on it. So each line keeps the set of values in
 * a window, which slides along as the box is filled in order, and a component's value is the least
 * that none of its lines has. A window that only grows needs a bit for each value; one that also
 * loses values needs a count.
 */
#include "games/search/slide.h"

#include <stdlib.h>
#include <string.h>

#include "games/box.h"

enum { LINE_STEPS = 25, MOVE_STEPS = 8, NLEVELS = 3 };

/* Its options are numbered along the line, from the edge of the box. */
struct window {
    const uint32_t *edge; /* the cell of number 0 */
    uint64_t from, to;    /* the second is the first that is not in it */
    uint64_t here;        /* the present component's number */
};

/* All the lines of one slide. Those that are `stride` apart in the box take turns with one window.
 */
struct lines {
    struct slide slide;
    uint64_t stride, at;
    struct window *windows;
    uint64_t
        *bits; /* for each window: its values, then a level for each of the words that are full */
    uint32_t *counts; /* for each window and value; NULL while none has lost a value */
    struct multiples multiples[SLIDING_RUN];
};

struct sweep {
    struct game *game;
    uint64_t corner[MAX_WIDTH];
    size_t nslides;
    uint64_t levels[NLEVELS + 1]; /* where each begins among a window's words */
    uint64_t nvalues, nbytes, nmoves;
    struct lines lines[MAX_SLIDES];
};

/* A box that grows does so by a quarter, since all of it is swept again. */
static uint64_t choose_corner(const struct game *game, const uint64_t *component, uint64_t *corner)
{
    uint64_t volume = 1;
    for (unsigned i = 0; i < game->width; i++) {
        const uint64_t before = game->swept[i];
        corner[i] = component[i] <= before ? before : larger(component[i], before + before / 4);
        volume = saturating_multiply(volume, saturating_add(corner[i], 1));
    }
    return volume;
}

/* No value is above the number of options. */
static uint64_t count_values(const struct slide *slides, size_t count, const uint64_t *corner,
                             unsigned width)
{
    uint64_t nvalues = 2;
    for (size_t i = 0; i < count; i++) {
        uint64_t longest = UINT64_MAX;
        for (unsigned j = 0; j < width; j++)
            longest = slides[i].step[j] ? smaller(longest, corner[j] / slides[i].step[j]) : longest;
        nvalues = saturating_add(nvalues, longest);
    }
    return nvalues;
}

uint64_t slide_cost(const struct game *game, const uint64_t *component)
{
    struct slide slides[MAX_SLIDES];
    uint64_t corner[MAX_WIDTH];
    const bool may_slide = game->class->sliding && !game->cannot_slide && !game->searched.has_sums;
    const size_t count = may_slide ? game->class->sliding->list(game, slides) : 0;
    const uint64_t volume = choose_corner(game, component, corner);
    if (count == 0 || volume > game->settings.max_memory_nbytes / sizeof(uint32_t))
        return UINT64_MAX;
    const uint64_t nwords =
        count > 1 && game->width > 1 ? count_values(slides, count, corner, game->width) / 256 : 0;
    return saturating_multiply(volume, count * (LINE_STEPS + MOVE_STEPS + nwords));
}

static void *take_memory(struct sweep *sweep, uint64_t count, uint64_t nbytes)
{
    nbytes = saturating_multiply(count, nbytes);
    sweep->nbytes = saturating_add(sweep->nbytes, nbytes);
    return sweep->nbytes <= sweep->game->settings.max_memory_nbytes ? calloc_large(nbytes) : NULL;
}

static bool open_lines(struct sweep *sweep, struct lines *lines)
{
    const struct store *store = &sweep->game->searched;
    bool fits = true;
    for (unsigned i = 0; i < store->width; i++) {
        fits &= lines->slide.step[i] <= sweep->corner[i];
        lines->stride = lines->stride * store->sides[i] + lines->slide.step[i];
    }
    lines->stride = fits ? lines->stride : 1; /* then each component begins a line */
    lines->windows = take_memory(sweep, lines->stride, sizeof *lines->windows);
    lines->bits = take_memory(sweep, lines->stride, sweep->levels[NLEVELS] * sizeof *lines->bits);
    return lines->windows && lines->bits;
}

/* One window, with its values. */
struct set {
    const uint64_t *levels;
    uint64_t *bits;
    uint32_t *counts;
};

static inline void set_add(struct set set, uint64_t value)
{
    if (set.counts)
        set.counts[value]++;
    for (unsigned level = 0; level < NLEVELS; level++, value /= 64)
        if ((set.bits[set.levels[level] + value / 64] |= UINT64_C(1) << value % 64) != UINT64_MAX)
            break;
}

static inline void set_remove(struct set set, uint64_t value)
{
    if (set.counts && --set.counts[value] > 0)
        return;
    for (unsigned level = 0; level < NLEVELS; level++, value /= 64)
        set.bits[set.levels[level] + value / 64] &= ~(UINT64_C(1) << value % 64);
}

static inline uint64_t first_open_word(struct set set)
{
    uint64_t word = 0;
    while (set.bits[set.levels[2] + word] == UINT64_MAX)
        word++;
    word = 64 * word + lowest_bit(~set.bits[set.levels[2] + word]);
    return 64 * word + lowest_bit(~set.bits[set.levels[1] + word]);
}

/* The window's last line is wiped value by value, or all at once if that is less work. */
static void begin_line(struct sweep *sweep, const struct lines *lines, struct window *window,
                       struct set set, const uint32_t *cell)
{
    const uint64_t length = window->to - window->from;
    const bool is_wiped = !set.counts && length > set.levels[NLEVELS] / 4;
    if (is_wiped)
        memset(set.bits, 0, set.levels[NLEVELS] * sizeof *set.bits);
    for (uint64_t i = window->from; !is_wiped && i < window->to; i++)
        set_remove(set, window->edge[i * lines->stride] - CELL_KNOWN);
    sweep->nmoves += is_wiped ? set.levels[NLEVELS] / 8 : length;
    *window = (struct window){.edge = cell};
}

enum state { SLID, HAS_NO_OPTION, NEEDS_COUNTS, CANNOT_SLIDE };

static inline enum state slide_window(struct sweep *sweep, const struct lines *lines,
                                      struct window *window, struct set set,
                                      struct multiples multiples)
{
    if (multiples.least > multiples.most || multiples.least > (int64_t)window->here)
        return HAS_NO_OPTION;
    if (multiples.least < 1)
        return CANNOT_SLIDE;
    const uint32_t *edge = window->edge;
    const uint64_t from = window->here - smaller((uint64_t)multiples.most, window->here);
    const uint64_t to = window->here - (uint64_t)multiples.least + 1;
    if (window->from == window->to)
        window->from = window->to = from;
    if (!set.counts && (from > window->from || to < window->to))
        return NEEDS_COUNTS;
    for (; window->to < to; sweep->nmoves++)
        set_add(set, edge[window->to++ * lines->stride] - CELL_KNOWN);
    for (; window->from > from; sweep->nmoves++)
        set_add(set, edge[--window->from * lines->stride] - CELL_KNOWN);
    for (; window->from < from; sweep->nmoves++)
        set_remove(set, edge[window->from++ * lines->stride] - CELL_KNOWN);
    for (; window->to > to; sweep->nmoves++)
        set_remove(set, edge[--window->to * lines->stride] - CELL_KNOWN);
    return SLID;
}

static inline __attribute__((always_inline)) uint32_t least_in_none(const uint64_t *const *sets,
                                                                    size_t count, uint64_t word)
{
    for (;; word++) {
        uint64_t seen = 0;
        for (size_t i = 0; i < count; i++)
            seen |= sets[i][word];
        if (seen != UINT64_MAX)
            return (uint32_t)(64 * word + lowest_bit(~seen));
    }
}

/* The lines of a slide begin at the first `nbeginning` components of a row. */
static uint64_t count_beginnings(const struct slide *slide, const uint64_t *component,
                                 unsigned width)
{
    for (unsigned i = 0; i + 1 < width; i++)
        if (component[i] < slide->step[i])
            return UINT64_MAX;
    return slide->step[width - 1];
}

/* On NEEDS_COUNTS, *culprit is the slide that does. */
static enum state solve_run(struct sweep *sweep, const uint64_t *first, size_t count,
                            size_t *culprit)
{
    const struct store *store = &sweep->game->searched;
    const unsigned width = store->width;
    uint32_t *cell = store_boxed(store, first, width);
    uint64_t nbeginnings[MAX_SLIDES];
    for (size_t i = 0; i < sweep->nslides; i++) {
        sweep->lines[i].at = (uint64_t)(cell - store->cells) % sweep->lines[i].stride;
        nbeginnings[i] = count_beginnings(&sweep->lines[i].slide, first, width);
    }
    for (size_t lane = 0; lane < count; lane++, cell++) {
        const uint64_t *sets[MAX_SLIDES];
        size_t nsets = 0;
        uint64_t word = 0;
        for (size_t i = 0; i < sweep->nslides; i++) {
            struct lines *lines = &sweep->lines[i];
            struct window *window = &lines->windows[lines->at];
            const struct set set = {sweep->levels, lines->bits + lines->at * sweep->levels[NLEVELS],
                                    lines->counts ? lines->counts + lines->at * sweep->nvalues
                                                  : NULL};
            lines->at = lines->at + 1 == lines->stride ? 0 : lines->at + 1;
            if (first[width - 1] + lane < nbeginnings[i])
                begin_line(sweep, lines, window, set, cell);
            else
                window->here++;
            const enum state state =
                slide_window(sweep, lines, window, set, lines->multiples[lane]);
            *culprit = i;
            if (state > HAS_NO_OPTION)
                return state;
            if (state == SLID) {
                sets[nsets++] = set.bits;
                word = larger(word, first_open_word(set));
            }
        }
        const uint32_t mex =
            nsets == 3 ? least_in_none(sets, 3, word) : least_in_none(sets, nsets, word);
        sweep->nmoves += (mex / 64 - word) * nsets / MOVE_STEPS;
        sweep->game->swept_bits |= mex;
        *cell = CELL_KNOWN | (sweep->game->settings.misere ? mex > 0 || nsets == 0 : mex);
    }
    return SLID;
}

static enum state solve_box(struct sweep *sweep, size_t *culprit, struct meter *meter,
                            grundy_error *error)
{
    struct game *game = sweep->game;
    const struct sliding *sliding = game->class->sliding;
    const unsigned last = game->width - 1;
    uint64_t first[MAX_WIDTH] = {0};
    do {
        for (first[last] = 0; first[last] <= sweep->corner[last]; first[last] += SLIDING_RUN) {
            const size_t count = smaller(sweep->corner[last] + 1 - first[last], SLIDING_RUN);
            for (size_t i = 0; sliding->find_multiples && i < sweep->nslides; i++)
                if (!sliding->find_multiples(game, i, first, count, sweep->lines[i].multiples,
                                             meter, error))
                    return CANNOT_SLIDE;
            sweep->nmoves = 0;
            const enum state state = solve_run(sweep, first, count, culprit);
            if (state != SLID)
                return state;
            if (!meter_spend(meter,
                             (count + 4) * sweep->nslides * LINE_STEPS + sweep->nmoves * MOVE_STEPS,
                             error))
                return CANNOT_SLIDE;
        }
    } while (box_next(last, sweep->corner, first));
    return SLID;
}

static bool open_sweep(struct sweep *sweep, const uint64_t *component)
{
    struct game *game = sweep->game;
    struct slide slides[MAX_SLIDES];
    sweep->nslides = game->class->sliding->list(game, slides);
    choose_corner(game, component, sweep->corner);
    sweep->nvalues =
        (count_values(slides, sweep->nslides, sweep->corner, game->width) / 64 + 1) * 64;
    for (uint64_t level = 0, nwords = sweep->nvalues; level < NLEVELS; level++)
        sweep->levels[level + 1] = sweep->levels[level] + (nwords = nwords / 64 + (level > 0));
    game->searched.width = game->width;
    bool opened = sweep->nvalues < CELL_KNOWN &&
                  store_cover(&game->searched, sweep->corner, game->settings.max_memory_nbytes);
    sweep->nbytes = store_next_nbytes(&game->searched, 0);
    for (size_t i = 0; opened && i < sweep->nslides; i++) {
        struct lines *lines = &sweep->lines[i];
        lines->slide = slides[i];
        for (size_t lane = 0; lane < SLIDING_RUN; lane++)
            lines->multiples[lane] = (struct multiples){1, INT64_MAX};
        opened = open_lines(sweep, lines);
    }
    return opened;
}

bool slide_to(struct game *game, const uint64_t *component, struct meter *meter,
              grundy_error *error)
{
    struct sweep *sweep = calloc(1, sizeof *sweep);
    if (!sweep)
        return false;
    sweep->game = game;
    size_t culprit = 0;
    enum state state =
        open_sweep(sweep, component) ? solve_box(sweep, &culprit, meter, error) : CANNOT_SLIDE;
    while (state == NEEDS_COUNTS) {
        struct lines *lines = &sweep->lines[culprit];
        lines->counts = take_memory(sweep, lines->stride, sweep->nvalues * sizeof *lines->counts);
        memset(lines->windows, 0, lines->stride * sizeof *lines->windows);
        memset(lines->bits, 0, lines->stride * sweep->levels[NLEVELS] * sizeof *lines->bits);
        state = lines->counts ? solve_box(sweep, &culprit, meter, error) : CANNOT_SLIDE;
    }
    if (state == SLID)
        memcpy(game->swept, sweep->corner, sizeof game->swept);
    game->cannot_slide = state != SLID && !is_cancelled(meter->watcher);
    for (size_t i = 0; i < sweep->nslides; i++) {
        free(sweep->lines[i].windows);
        free(sweep->lines[i].bits);
        free(sweep->lines[i].counts);
    }
    free(sweep);
    return state == SLID;
}
