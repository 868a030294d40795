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

static bool refuse(grundy_error *error, const char *message)
{
    return fail(error, GRUNDY_BAD_ARGUMENT, "%s", message);
}

static bool check_range(struct range range, uint64_t max_count, grundy_error *error)
{
    if (!range_is_rising(range, error))
        return false;
    if (range.high > MAX_PLOTTED || range.high - range.low > max_count)
        return fail(error, GRUNDY_BAD_ARGUMENT,
                    "this picture can span at most %d, and end at 10^12; narrow --from and --to",
                    (int)max_count);
    return true;
}

static bool script_options(const struct settings *settings, struct game *game, struct sink *sink,
                           grundy_error *error)
{
    struct range range = {chosen_number(settings->from, 0),
                          chosen_number(settings->to, UINT64_MAX)};
    struct dot_size size;
    if (!dot_measure(game, range, &size, error))
        return false;
    if (size.nvertices == 0 || size.nvertices > MAX_VERTICES || size.nedges > MAX_EDGES)
        return fail(
            error, GRUNDY_BAD_ARGUMENT,
            "a picture can have 1 to %d vertices and up to %d edges, not %zu and %zu; choose "
            "with --from and --to, or use `grundy table --format dot`",
            MAX_VERTICES, MAX_EDGES, size.nvertices, size.nedges);
    return dot_write(sink, game, range, error);
}

static bool script_heaps(const struct settings *settings, struct game *game,
                         struct picture *picture, struct sink *script, grundy_error *error)
{
    const struct period *period = &picture->period;
    uint64_t from = chosen_number(settings->from, game->class->least_number);
    picture->range = (struct range){from, chosen_number(settings->to, from)};
    if (!check_range(picture->range, MAX_HEAPS, error))
        return false;
    /* A small picture should not wait for a long search. */
    uint64_t patience = settings->to.given ? 3 * picture->range.high + LEAST_SEARCHED : UINT64_MAX;
    if (game->class->find_period && game_gives_values(game) &&
        !game_period(game, picture->need, patience, &picture->period, error))
        return false;
    /* The preperiod, and enough after it to see the pattern. */
    uint64_t start = period->preperiod[0];
    uint64_t count = period->proved
                         ? larger(start + larger(3 * period->period[0], start / 4), LEAST_HEAPS)
                         : smaller(DEFAULT_HEAPS, game->settings.max_heap);
    picture->range.high = chosen_number(settings->to, from + smaller(count, MAX_HEAPS));
    return game_reach(game, game_lone_need(game, picture->need), picture->range.high, error) &&
           gnuplot_heaps(script, game, picture, error);
}

static bool parse_slice(const char *text, unsigned width, struct picture *picture)
{
    unsigned naxes[2] = {0, 0};
    for (unsigned i = 0; i < width; i++) {
        if (*text == 'x' || *text == 'y') {
            picture->axes[*text - 'x'] = i;
            naxes[*text++ - 'x']++;
        } else if (!decimal_take(&text, &picture->position[i])) {
            return false;
        }
        if (*text++ != (i + 1 < width ? ',' : 0))
            return false;
    }
    return naxes[0] == 1 && naxes[1] == 1;
}

static bool script_heat_map(const struct settings *settings, struct game *game,
                            struct picture *picture, struct sink *script, grundy_error *error)
{
    uint64_t from = chosen_number(settings->from, 0);
    picture->range =
        (struct range){from, chosen_number(settings->to, saturating_add(from, DEFAULT_SIDE - 1))};
    if (*settings->slice && !parse_slice(settings->slice, game->width, picture))
        return fail(error, GRUNDY_BAD_ARGUMENT,
                    "--slice needs %u counters: an x, a y, and numbers below 2^64 for the rest, "
                    "like x,y,0,0",
                    game->width);
    if (picture->range.low == picture->range.high)
        return refuse(error, "a heat map needs more than one position; raise --to");
    return check_range(picture->range, MAX_SIDE, error) &&
           gnuplot_heat_map(script, game, picture, error);
}

bool report_picture(const struct settings *settings, struct game *game, const char *title,
                    struct sink *sink, grundy_error *error)
{
    struct picture picture = {.title = title,
                              .as_svg = settings->format == FORMAT_SVG,
                              .need = need_of_print(sequence_print(settings)),
                              .axes = {0, 1}};
    if (*settings->slice && game->width == 1)
        return refuse(error, "--slice is for games of two or more counters; leave it out");
    if (!game_can_print(game, sequence_print(settings), error))
        return false;
    if (game->class->list_options)
        return script_options(settings, game, sink, error);
    struct sink script = {.is_draft = true}; /* so that no part of it is written after an error */
    const struct buffer *text = &script.pending.text;
    bool made = (game->width > 1 ? script_heat_map : script_heaps)(settings, game, &picture,
                                                                   &script, error) &&
                (!script.errnum || fail_memory(error)) &&
                sink_write(sink, text->bytes, text->nbytes, error);
    buffer_free(&script.pending.text);
    return made;
}
