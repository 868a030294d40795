/* What a picture shows: its kind and its range. */
#include "reports/dot.h"
#include "reports/gnuplot.h"
#include "reports/reports.h"

enum {
    MAX_HEAPS = 100000000,
    MAX_SIDE = 1000,
    MAX_VERTICES = 300,
    MAX_EDGES = 1000,
    DEFAULT_HEAPS = 1000,
    LEAST_HEAPS = 30,
    DEFAULT_SIDE = 24,
    LEAST_SEARCHED = 50000
};

/* gnuplot's axes lose digits beyond this. */
#define MAX_PLOTTED UINT64_C(1000000000000)

static bool choose_window(struct picture *picture, struct range range, const char *slice)
{
    const int max_span = picture->game->width > 1 ? MAX_SIDE : MAX_HEAPS;
    if (!window_open(&picture->window, picture->game, range, slice, picture->error))
        return false;
    return (range.high <= MAX_PLOTTED && range.high - range.low <= (uint64_t)max_span) ||
           fail(picture->error, GRUNDY_BAD_ARGUMENT,
                "this picture can span at most %d, and end at 10^12; narrow --from and --to",
                max_span);
}

static bool script_options(const struct settings *settings, struct game *game, struct sink *sink,
                           grundy_error *error)
{
    struct window window;
    struct dot_size size;
    if (!window_of_table(&window, game, settings, error) ||
        !dot_measure(game, window.ranges[0], &size, error))
        return false;
    if (size.nvertices == 0 || size.nvertices > MAX_VERTICES || size.nedges > MAX_EDGES)
        return fail(
            error, GRUNDY_BAD_ARGUMENT,
            "a picture can have 1 to %d vertices and up to %d edges, not %zu and %zu; choose "
            "with --from and --to, or use `grundy table --format dot`",
            MAX_VERTICES, MAX_EDGES, size.nvertices, size.nedges);
    return dot_write(sink, game, window.ranges[0], error);
}

static bool script_heaps(const struct settings *settings, struct picture *picture)
{
    struct game *game = picture->game;
    const struct period *period = &picture->period;
    struct range *range = picture->window.ranges;
    uint64_t from = chosen_number(settings->from, game->class->least_number);
    if (!choose_window(picture, (struct range){from, chosen_number(settings->to, from)},
                       settings->slice))
        return false;
    /* A small picture should not wait for a long search. */
    uint64_t patience = settings->to.given ? 3 * range->high + LEAST_SEARCHED : UINT64_MAX;
    if (game_gives_values(game) &&
        !game_seek_period(game, picture->need, patience, &picture->period, picture->error))
        return false;
    /* The preperiod, and enough after it to see the pattern. */
    uint64_t start = period->preperiod[0];
    uint64_t count = period->proved
                         ? larger(start + larger(3 * period->period[0], start / 4), LEAST_HEAPS)
                         : smaller(DEFAULT_HEAPS, game->settings.max_heap);
    range->high = chosen_number(settings->to, from + smaller(count, MAX_HEAPS));
    return window_reach(&picture->window, game, picture->need, picture->error) &&
           gnuplot_heaps(picture);
}

static bool script_heat_map(const struct settings *settings, struct picture *picture)
{
    const uint64_t from = chosen_number(settings->from, 0);
    const uint64_t to = chosen_number(settings->to, saturating_add(from, DEFAULT_SIDE - 1));
    const char *slice = settings->slice;
    if (from == to)
        return fail(picture->error, GRUNDY_BAD_ARGUMENT,
                    "a heat map needs more than one position; raise --to");
    if (!choose_window(picture, (struct range){from, to}, slice))
        return false;
    for (unsigned i = 2; !*slice && i < picture->window.width; i++)
        picture->window.ranges[i] = (struct range){0, 0};
    return gnuplot_heat_map(picture);
}

bool report_picture(const struct settings *settings, struct game *game, const char *title,
                    struct sink *sink, grundy_error *error)
{
    struct sink script = {.is_draft = true}; /* so that no part of it is written after an error */
    struct picture picture = {game,
                              title,
                              settings->format == FORMAT_SVG,
                              need_of_print(sequence_print(settings)),
                              .script = &script,
                              error};
    if (!game_can_print(game, sequence_print(settings), error))
        return false;
    if (game->class->list_options)
        return script_options(settings, game, sink, error);
    const struct buffer *text = &script.pending.text;
    bool made = (game->width > 1 ? script_heat_map : script_heaps)(settings, &picture) &&
                (!script.errnum || fail_memory(error)) &&
                sink_write(sink, text->bytes, text->nbytes, error);
    buffer_free(&script.pending.text);
    return made;
}
