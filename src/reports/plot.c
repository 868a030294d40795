/* Pictures of a game's values, as gnuplot scripts with their data. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "reports/dot.h"
#include "reports/reports.h"
#include "text/lex/characters.h"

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

enum { MAX_TITLE_CHARACTERS = 70, NCOLUMNS = 2000, NROWS = 2048, MAX_LABELLED_SIDE = 32 };

struct picture {
    const char *title; /* any text; it stays text */
    bool as_svg;
    enum need need;
    struct range range;           /* of heaps, or of both counters on the axes */
    struct period period;         /* of a game on heaps */
    unsigned axes[2];             /* of a vector game */
    uint64_t position[MAX_WIDTH]; /* its other counters */
};

/* gnuplot copies "&#x" and "]]>" into SVG as they are, where they would be markup. */
static const char *spell_for_svg(const char *bytes, const char *before, const char *after)
{
    if (*bytes == '&' && !strncmp(after, "#x", 2))
        return "&#x26;";
    return *bytes == '>' && *before == ']' ? "&#x3e;" : bytes;
}

/* XML has no way to write U+FFFE and U+FFFF. */
static bool is_printable(uint32_t code)
{
    return code >= ' ' && is_text(code) && code != 0xfffe && code != 0xffff;
}

/* Each byte goes as an octal escape, so gnuplot never meets a user's quote, backquote or macro. */
static void put_text(struct sink *script, const char *text, bool as_svg)
{
    struct character character = {0};
    const char *before = "";
    for (int count = 0; *text && count < MAX_TITLE_CHARACTERS; before = text++) {
        if (!character_add(&character, (unsigned char)*text))
            continue;
        const char *bytes = is_printable(character.code) ? character.bytes : "?";
        for (bytes = as_svg ? spell_for_svg(bytes, before, text + 1) : bytes; *bytes; bytes++)
            sink_put(script, "\\%03o", (unsigned char)*bytes);
        count++;
    }
    sink_put(script, "%s", *text ? "\\056\\056\\056" : "");
}

/* Leaves the title's string open, at the start of its second line. */
static void begin(struct sink *script, const struct picture *picture, const char *size)
{
    sink_put(
        script,
        "set encoding utf8\nset terminal %s size %s noenhanced font 'sans,12' background 'white'\n",
        picture->as_svg ? "svg" : "pngcairo", size);
    sink_put(script, "unset key\nset tics out nomirror\nset format '%%.15g'\nset title \"");
    put_text(script, picture->title, picture->as_svg);
    sink_put(script, "\\n");
}

static bool find_value(struct game *game, enum need need, const uint64_t *numbers, uint64_t *value,
                       grundy_error *error)
{
    struct position position;
    if (is_cancelled(&game->settings.observer))
        return fail_cancelled(error);
    if (!position_evaluate(game, numbers, game->width, need, &position, error))
        return false;
    *value = need == NEED_VALUE ? position.verdict.value : position.verdict.wins;
    return true;
}

/* Ticks must fall on whole numbers. */
static void put_axis(struct sink *script, char axis, const char *label, struct range range,
                     double margin)
{
    sink_put(script, "set %clabel '%s'\nset %crange [%.1f:%.1f]\n", axis, label, axis,
             (double)range.low - margin, (double)range.high + margin);
    if (range.high - range.low < 12)
        sink_put(script, "set %ctics 1\n", axis);
}

static void shade(struct sink *script, uint64_t first, uint64_t count, const char *colour)
{
    sink_put(script,
             "set object rectangle from %.1f, graph 0 to %.1f, graph 1 behind fillcolor '%s' "
             "fillstyle solid noborder\n",
             (double)first - 0.5, (double)(first + count) - 0.5, colour);
}

static void mark_period(struct sink *script, const struct period *period, struct range range)
{
    uint64_t start = period->preperiod[0];
    if (!period->proved) {
        sink_put(script, "no period is proved");
        if (period->searched_to)
            sink_put(script, " up to %" PRIu64, period->searched_to);
        sink_put(script, "\"\n");
        return;
    }
    sink_put(script, "preperiod %" PRIu64 "%s, period %" PRIu64 "%s\"\n", start,
             range.low < start ? " (grey)" : "", period->period[0],
             range.low < start + period->period[0] && range.high >= start ? " (the first in orange)"
                                                                          : "");
    if (start)
        shade(script, 0, start, "#e8e8e8");
    shade(script, start, period->period[0], "#ffe2b8");
    sink_put(script, "set arrow from %.1f, graph 0 to %.1f, graph 1 nohead linecolor '#d55e00'\n",
             (double)start - 0.5, (double)start - 0.5);
}

static bool find_span(struct game *game, const struct picture *picture, struct range *span,
                      grundy_error *error)
{
    *span = (struct range){UINT64_MAX, 0};
    for (uint64_t heap = picture->range.low, value = 0; heap <= picture->range.high; heap++) {
        if (!find_value(game, picture->need, &heap, &value, error))
            return false;
        *span = (struct range){smaller(span->low, value), larger(span->high, value)};
    }
    return true;
}

/* Of the points that would fall on one spot, only the first is drawn. */
static bool put_points(struct sink *script, struct game *game, const struct picture *picture,
                       struct range span, grundy_error *error)
{
    struct range range = picture->range;
    uint16_t last_column[NROWS] = {0};
    for (uint64_t heap = range.low, value = 0; heap <= range.high; heap++) {
        if (!find_value(game, picture->need, &heap, &value, error))
            return false;
        uint16_t column =
            (uint16_t)(1 + (heap - range.low) * NCOLUMNS / (range.high - range.low + 1));
        uint16_t *last = &last_column[(value - span.low) * NROWS / (span.high - span.low + 1)];
        if (*last != column)
            sink_put(script, "%" PRIu64 " %" PRIu64 "\n", heap, value);
        *last = column;
    }
    sink_put(script, "e\n");
    return true;
}

static const char *value_label(enum need need)
{
    return need == NEED_VALUE ? "Grundy value" : "outcome (1: the player to move wins)";
}

static bool gnuplot_heaps(struct sink *script, struct game *game, const struct picture *picture,
                          grundy_error *error)
{
    struct range span;
    if (!find_span(game, picture, &span, error))
        return false;
    uint64_t count = picture->range.high - picture->range.low + 1;
    begin(script, picture, "1200,600");
    mark_period(script, &picture->period, picture->range);
    sink_put(script, "set rmargin %zu\n", 2 + decimal_length(picture->range.high) / 2);
    put_axis(script, 'x', "heap size", picture->range, 0.5 + (double)count / 200);
    put_axis(script, 'y', value_label(picture->need), span,
             0.5 + (double)(span.high - span.low) / 50);
    sink_put(script, "plot '-' with points pointtype 7 pointsize %s linecolor '#0060a0'\n",
             count <= 300    ? "0.8"
             : count <= 5000 ? "0.35"
                             : "0.12");
    return put_points(script, game, picture, span, error);
}

static bool put_cells(struct sink *script, struct game *game, const struct picture *picture,
                      uint64_t *largest, grundy_error *error)
{
    uint64_t position[MAX_WIDTH];
    memcpy(position, picture->position, sizeof position);
    uint64_t *x = &position[picture->axes[0]];
    uint64_t *y = &position[picture->axes[1]];
    sink_put(script, "$cells << END\n");
    for (*y = picture->range.low; *y <= picture->range.high; ++*y) {
        for (*x = picture->range.low; *x <= picture->range.high; ++*x) {
            uint64_t value = 0;
            if (!find_value(game, picture->need, position, &value, error))
                return false;
            sink_put(script, "%" PRIu64 " %" PRIu64 " %" PRIu64 "\n", *x, *y, value);
            *largest = larger(*largest, value);
        }
    }
    sink_put(script, "END\n");
    return true;
}

static bool gnuplot_heat_map(struct sink *script, struct game *game, const struct picture *picture,
                             grundy_error *error)
{
    begin(script, picture, "900,820");
    for (unsigned i = 0; i < game->width; i++) {
        if (i == picture->axes[0] || i == picture->axes[1])
            sink_put(script, "%s%c", i ? ", " : "at (", i == picture->axes[0] ? 'x' : 'y');
        else
            sink_put(script, "%s%" PRIu64, i ? ", " : "at (", picture->position[i]);
    }
    sink_put(script, "); orange positions lose\"\n");
    uint64_t largest = 1;
    if (!put_cells(script, game, picture, &largest, error))
        return false;
    for (size_t i = 0; i < 2; i++) {
        char label[32];
        snprintf(label, sizeof label, "%c: counter %u", "xy"[i], picture -> axes[i] + 1);
        put_axis(script, "xy"[i], label, picture -> range, 0.5);
    }
    sink_put(script,
             "set size square\nset cblabel '%s'\nset cbrange [-0.5:%" PRIu64
             ".5]\nset cbtics %" PRIu64 "\n",
             value_label(picture->need), largest, largest / 12 + 1);
    sink_put(script,
             "set palette defined (0 '#f5a030', 1 '#f5a030', 1 '#e4eef8', %" PRIu64 " '%s')\n",
             largest + 1, largest == 1 ? "#e4eef8" : "#3a7fc0");
    sink_put(script, "plot $cells with image%s\n",
             picture->range.high - picture->range.low < MAX_LABELLED_SIDE
                 ? " pixels, $cells using 1:2:3 with labels font ',10'"
                 : "");
    return true;
}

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
