#include "reports/gnuplot.h"

#include <inttypes.h>
#include <string.h>

#include "text/lex/characters.h"

enum {
    MAX_TITLE_CHARACTERS = 70,
    MAX_DOTS = 3000,    /* more heaps would hide each other */
    NCLOSE_HEAPS = 120, /* that are shown beneath those */
    NCLOSE_ROWS = 48,   /* or if they have few values, so many rows */
    CLOSE_ROW_LENGTH = 128,
    NCOLUMNS = 320,
    NROWS = 256,
    MAX_LABELLED_SIDE = 32,
    MAX_COARSE_SIDE = 200
};

/* For a few values. A loss comes first, and black digits can be read on each. */
static const char *const colours[] = {"#f58220", "#6cb4e8", "#55b878", "#d585c0", "#e8d040",
                                      "#8080e0", "#40d0c8", "#b8b8b8", "#98784c", "#f0a8b8"};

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
        const char *bytes = is_printable(character.code) ? character.bytes
                            : *text == '\n'              ? ";"
                                                         : "?";
        for (bytes = as_svg ? spell_for_svg(bytes, before, text + 1) : bytes; *bytes; bytes++)
            sink_put(script, "\\%03o", (unsigned char)*bytes);
        count++;
    }
    sink_put(script, "%s", *text ? "\\056\\056\\056" : "");
}

/* Leaves the title's string open, at the start of its second line. */
static void begin(const struct picture *picture, const char *size)
{
    struct sink *script = picture->script;
    sink_put(
        script,
        "set encoding utf8\nset terminal %s size %s noenhanced font 'sans,12' background 'white'\n",
        picture->as_svg ? "svg" : "pngcairo", size);
    sink_put(script, "unset key\nset tics out nomirror\nset format '%%.15g'\nset title \"");
    put_text(script, picture->title, picture->as_svg);
    sink_put(script, "\\n");
}

static bool find_value(const struct picture *picture, const uint64_t *numbers, uint64_t *value)
{
    struct game *game = picture->game;
    struct position position;
    if (is_cancelled(&game->settings.observer))
        return fail_cancelled(picture->error);
    if (!position_evaluate(game, numbers, game->width, picture->need, &position, picture->error))
        return false;
    *value = picture->need == NEED_VALUE ? position.verdict.value : position.verdict.wins;
    return true;
}

static const char *value_label(enum need need)
{
    return need == NEED_VALUE ? "Grundy value" : "1: the player to move wins";
}

/* The next number that is a digit followed by zeros. */
static uint64_t round_above(uint64_t n)
{
    const uint64_t unit = powers_of_ten[decimal_length(n) - 1];
    return (n / unit + 1) * unit;
}

/* Ticks must fall on whole numbers, and long ones need room. */
static void put_axis(const struct picture *picture, char axis, const char *label,
                     struct range range, double margin)
{
    struct sink *script = picture->script;
    const uint64_t span = range.high - range.low;
    sink_put(script, "set %clabel \"", axis);
    put_text(script, label, picture->as_svg);
    sink_put(script, "\"\nset %crange [%.1f:%.1f]\n", axis, (double)range.low - margin,
             (double)range.high + margin);
    if (axis == 'x' && decimal_length(range.high) > 9)
        sink_put(script, "set xtics %" PRIu64 "\n", round_above(span / 5));
    else
        sink_put(script, "set %ctics %s\n", axis, span < 12 ? "1" : "autofreq");
}

/* A few values get a colour each. Many get shades of blue, apart from a loss. */
static void put_palette(const struct picture *picture, uint64_t largest)
{
    static const char lightest[] = "#e4eef8";
    struct sink *script = picture->script;
    sink_put(script, "set cblabel '%s' offset 1\nset cbtics %" PRIu64 "\n",
             value_label(picture->need), round_above(largest / 12));
    sink_put(script, "set cbrange [-0.5:%" PRIu64 ".5]\nset palette defined (0 '%s', 1 '%s'",
             largest, *colours, *colours);
    if (largest == 1 || largest >= COUNT_OF(colours))
        sink_put(script, ", 1 '%s', %" PRIu64 " '%s'", lightest, largest + 1,
                 largest == 1 ? lightest : "#2f6fb8");
    else
        for (unsigned i = 1; i <= largest; i++)
            sink_put(script, ", %u '%s', %u '%s'", i, colours[i], i + 1, colours[i]);
    sink_put(script, ")\n");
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

static bool find_span(const struct picture *picture, struct range heaps, struct range *span)
{
    *span = (struct range){UINT64_MAX, 0};
    for (uint64_t heap = heaps.low, value = 0; heap <= heaps.high; heap++) {
        if (!find_value(picture, &heap, &value))
            return false;
        *span = (struct range){smaller(span->low, value), larger(span->high, value)};
    }
    return true;
}

static void put_axes(const struct picture *picture, struct range heaps, struct range span)
{
    const char *name = picture->game->columns[0];
    put_axis(picture, 'x', strcmp(name, "n") ? name : "heap size n", heaps,
             0.5 + (double)(heaps.high - heaps.low) / 200);
    put_axis(picture, 'y', value_label(picture->need), span,
             0.5 + (double)(span.high - span.low) / 50);
}

static bool draw_dots(const struct picture *picture, struct range heaps, struct range span)
{
    struct sink *script = picture->script;
    const bool are_few = span.high > 1 && span.high < COUNT_OF(colours);
    put_axes(picture, heaps, span);
    sink_put(script, "plot '-' with points pointtype 7 pointsize %s linecolor rgb variable\n",
             heaps.high - heaps.low < 300 ? "0.8" : "0.35");
    for (uint64_t heap = heaps.low, value = 0; heap <= heaps.high; heap++) {
        if (!find_value(picture, &heap, &value))
            return false;
        sink_put(script, "%" PRIu64 " %" PRIu64 " 0x%s\n", heap, value,
                 are_few || value == 0 ? colours[value] + 1 : "0060a0");
    }
    sink_put(script, "e\n");
    return true;
}

/* A box for each row that has some of these heaps: its centre, half its size, and its share. */
static bool put_column(const struct picture *picture, struct range heaps, struct range span)
{
    const uint64_t width = heaps.high - heaps.low + 1;
    const uint64_t height = (span.high - span.low) / NROWS + 1;
    uint64_t counts[NROWS] = {0};
    for (uint64_t heap = heaps.low, value = 0; heap <= heaps.high; heap++) {
        if (!find_value(picture, &heap, &value))
            return false;
        counts[(value - span.low) / height]++;
    }
    for (uint64_t row = 0; row < NROWS; row++)
        if (counts[row])
            sink_put(picture->script, "%.1f %.1f %.1f %.2f %.3g\n",
                     (double)(heaps.low + heaps.high) / 2,
                     (double)(span.low + row * height) + (double)(height - 1) / 2,
                     (double)width / 2, (double)height * (span.high - span.low < 32 ? 0.35 : 0.5),
                     100 * (double)counts[row] / (double)width);
    return true;
}

/* Columns hold whole periods if they can. Otherwise they would beat against the pattern. */
static bool draw_density(const struct picture *picture, struct range heaps, struct range span)
{
    const uint64_t period = picture->period.proved ? picture->period.period[0] : 1;
    uint64_t width = (heaps.high - heaps.low) / NCOLUMNS + 1;
    if (period <= 4 * width)
        width = (width + period - 1) / period * period;
    put_axes(picture, heaps, span);
    sink_put(picture->script,
             "set logscale cb\nset cbrange [%.3g:100]\nset cblabel '%% of a column' offset 1\n"
             "set palette defined (0 '#f0dc50', 1 '#50b878', 2 '#2878a8', 3 '#301860')\n"
             "plot '-' with boxxyerror fillstyle solid linecolor palette\n",
             100 / (double)width);
    for (uint64_t first = heaps.low; first <= heaps.high; first += width) {
        const uint64_t last = smaller(first + width - 1, heaps.high);
        if (!put_column(picture, (struct range){first, last}, span))
            return false;
    }
    sink_put(picture->script, "e\n");
    return true;
}

/* Rows hold whole periods, or else a power of two, so that like heaps stand above each other. */
static bool draw_rows(const struct picture *picture, struct range heaps, struct range span)
{
    struct sink *script = picture->script;
    const uint64_t period = picture->period.proved ? picture->period.period[0] : 1;
    const uint64_t length =
        period <= CLOSE_ROW_LENGTH ? CLOSE_ROW_LENGTH / period * period : CLOSE_ROW_LENGTH;
    const uint64_t end = (heaps.high + 1) / length * length;
    const uint64_t first = end - smaller((end - heaps.low) / length, NCLOSE_ROWS) * length;
    sink_put(script, "set title 'the last rows of %" PRIu64 " heaps'\n", length);
    put_axis(picture, 'x', "place in the row", (struct range){0, length - 1}, 0.5);
    put_axis(picture, 'y', "first heap of the row", (struct range){first, end - length},
             (double)length / 2);
    put_palette(picture, larger(span.high, 1));
    sink_put(script, "plot '-' with image pixels\n");
    for (uint64_t heap = first, value = 0; heap < end; heap++) {
        if (!find_value(picture, &heap, &value))
            return false;
        sink_put(script, "%" PRIu64 " %" PRIu64 " %" PRIu64 "\n", heap % length,
                 heap - heap % length, value);
    }
    sink_put(script, "e\n");
    return true;
}

static bool draw_last_dots(const struct picture *picture, struct range heaps, struct range span)
{
    heaps.low = heaps.high - (NCLOSE_HEAPS - 1);
    sink_put(picture->script, "set title 'the last %d heaps'\n", NCLOSE_HEAPS);
    return find_span(picture, heaps, &span) && draw_dots(picture, heaps, span);
}

/* The whole range shows where values are common, and its end shows how they follow each other. */
static bool draw_dense(const struct picture *picture, struct range heaps, struct range span)
{
    struct sink *script = picture->script;
    const bool are_few = span.high < COUNT_OF(colours);
    const double cut = are_few ? 0.62 : 0.4;
    sink_put(script, "set multiplot\nset lmargin %zu\nset rmargin at screen 0.87\n",
             8 + decimal_length(are_few ? heaps.high : span.high));
    sink_put(script, "set origin 0, %.2f\nset size 1, %.2f\n", cut, 1 - cut);
    if (!draw_density(picture, heaps, span))
        return false;
    sink_put(script,
             "unset logscale cb\nunset object\nunset arrow\n"
             "set origin 0, 0\nset size 1, %.2f\n",
             cut);
    if (!(are_few ? draw_rows : draw_last_dots)(picture, heaps, span))
        return false;
    sink_put(script, "unset multiplot\n");
    return true;
}

bool gnuplot_heaps(const struct picture *picture)
{
    const struct range heaps = picture->window.ranges[0];
    const bool is_dense = heaps.high - heaps.low > MAX_DOTS;
    struct range span;
    if (!find_span(picture, heaps, &span))
        return false;
    begin(picture, is_dense ? "1200,900" : "1200,600");
    mark_period(picture->script, &picture->period, heaps);
    sink_put(picture->script, "set rmargin %zu\n", 2 + decimal_length(heaps.high) / 2);
    return (is_dense ? draw_dense : draw_dots)(picture, heaps, span);
}

struct survey {
    uint64_t largest, nlosses;
};

static bool put_cells(const struct picture *picture, struct survey *seen)
{
    const struct window *window = &picture->window;
    const struct range range = window->ranges[window->axes[0]];
    uint64_t position[MAX_WIDTH];
    window_first(window, position);
    uint64_t *x = &position[window->axes[0]];
    uint64_t *y = &position[window->axes[1]];
    sink_put(picture->script, "$cells << END\n");
    for (*y = range.low; *y <= range.high; ++*y) {
        for (*x = range.low; *x <= range.high; ++*x) {
            uint64_t value = 0;
            if (!find_value(picture, position, &value))
                return false;
            sink_put(picture->script, "%" PRIu64 " %" PRIu64 " %" PRIu64 "\n", *x, *y, value);
            *seen = (struct survey){larger(seen->largest, value), seen->nlosses + (value == 0)};
        }
    }
    sink_put(picture->script, "END\n");
    return true;
}

static void name_fixed_counters(const struct picture *picture)
{
    const struct window *window = &picture->window;
    for (unsigned i = 0; i < window->width; i++) {
        if (i == window->axes[0] || i == window->axes[1])
            continue;
        put_text(picture->script, picture->game->columns[i], picture->as_svg);
        sink_put(picture->script, " = %" PRIu64 "; ", window->ranges[i].low);
    }
}

bool gnuplot_heat_map(const struct picture *picture)
{
    struct sink *script = picture->script;
    const unsigned *axes = picture->window.axes;
    const struct range range = picture->window.ranges[axes[0]];
    const uint64_t side = range.high - range.low + 1;
    struct survey seen = {.largest = 1};
    /* Each cell needs a pixel. */
    begin(picture, side > MAX_COARSE_SIDE ? "1400,1240" : "900,820");
    name_fixed_counters(picture);
    sink_put(script, "orange positions lose\"\n");
    if (!put_cells(picture, &seen))
        return false;
    const char *const *names = picture->game->columns;
    for (size_t i = 0; i < 2; i++)
        put_axis(picture, "xy"[i], names[axes[i]], range, 0.5);
    put_palette(picture, seen.largest);
    sink_put(script, "set size square\nplot $cells with image");
    if (side <= MAX_LABELLED_SIDE)
        sink_put(script, " pixels, $cells using 1:2:3 with labels font ',10'");
    /* A thin line of losses would hardly show. */
    if (side > MAX_COARSE_SIDE && seen.nlosses <= 8 * side)
        sink_put(script,
                 ", $cells using 1:($3 == 0 ? $2 : NaN) with points pointtype 7 pointsize 0.4 "
                 "linecolor '%s'",
                 *colours);
    sink_put(script, "\n");
    return true;
}
