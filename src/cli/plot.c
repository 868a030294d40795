#include <errno.h>
#include <strings.h>

#include "cli/drawing.h"
#include "cli/with_game.h"
#include "output/dot.h"
#include "output/gnuplot.h"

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

static bool is_named(const char *path, const char *extension)
{
    const char *dot = path ? strrchr(path, '.') : NULL;
    return dot && !strcasecmp(dot, extension);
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

static int write_script(void *script, const char *bytes, size_t nbytes)
{
    return fwrite(bytes, 1, nbytes, script) == nbytes ? 0 : errno;
}

static bool script_options(const struct invocation *invocation, struct game *game, FILE *script,
                           grundy_error *error)
{
    struct range range = {chosen_number(invocation->from, 0),
                          chosen_number(invocation->to, UINT64_MAX)};
    struct dot_size size;
    if (!dot_measure(game, range, &size, error))
        return false;
    if (size.nvertices == 0 || size.nvertices > MAX_VERTICES || size.nedges > MAX_EDGES)
        return fail(
            error, GRUNDY_BAD_ARGUMENT,
            "a picture can have 1 to %d vertices and up to %d edges, not %zu and %zu; choose "
            "with --from and --to, or use `grundy table --format dot`",
            MAX_VERTICES, MAX_EDGES, size.nvertices, size.nedges);
    struct sink sink = {.write = write_script, .context = script};
    return sink_close(&sink, dot_write(&sink, game, range, error), error);
}

static bool script_heaps(const struct invocation *invocation, struct game *game,
                         struct picture *picture, FILE *script, grundy_error *error)
{
    const struct period *period = &picture->period;
    uint64_t from = chosen_number(invocation->from, game->class->least_number);
    picture->range = (struct range){from, chosen_number(invocation->to, from)};
    if (!check_range(picture->range, MAX_HEAPS, error))
        return false;
    /* A small picture should not wait for a long search. */
    uint64_t patience =
        invocation->to.given ? 3 * picture->range.high + LEAST_SEARCHED : UINT64_MAX;
    if (game->class->find_period && game_gives_values(game) &&
        !game_period(game, picture->need, patience, &picture->period, error))
        return false;
    /* The preperiod, and enough after it to see the pattern. */
    uint64_t start = period->preperiod[0];
    uint64_t count = period->proved
                         ? larger(start + larger(3 * period->period[0], start / 4), LEAST_HEAPS)
                         : smaller(DEFAULT_HEAPS, game->settings.max_heap);
    picture->range.high = chosen_number(invocation->to, from + smaller(count, MAX_HEAPS));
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

static bool script_heat_map(const struct invocation *invocation, struct game *game,
                            struct picture *picture, FILE *script, grundy_error *error)
{
    uint64_t from = chosen_number(invocation->from, 0);
    picture->range =
        (struct range){from, chosen_number(invocation->to, saturating_add(from, DEFAULT_SIDE - 1))};
    if (invocation->slice && !parse_slice(invocation->slice, game->width, picture))
        return fail(error, GRUNDY_BAD_ARGUMENT,
                    "--slice needs %u counters: an x, a y, and numbers below 2^64 for the rest, "
                    "like x,y,0,0",
                    game->width);
    if (picture->range.low == picture->range.high)
        return refuse(error, "a heat map needs more than one position; raise --to");
    return check_range(picture->range, MAX_SIDE, error) &&
           gnuplot_heat_map(script, game, picture, error);
}

static bool report(const struct invocation *invocation, struct game *game, struct output *output,
                   grundy_error *error)
{
    struct picture picture = {.title = invocation->operands[0],
                              .as_svg = is_named(invocation->output_path, ".svg"),
                              .need = need_of_print(invocation->settings.print),
                              .axes = {0, 1}};
    if (invocation->slice && game->width == 1)
        return refuse(error, "--slice is for games of two or more counters; leave it out");
    if (!game_can_print(game, invocation->settings.print, error))
        return false;
    FILE *script = tmpfile();
    if (!script)
        return fail_system(error, errno, "write", "a temporary file");
    char *const dot[] = {"dot", picture.as_svg ? "-Tsvg" : "-Tpng", NULL};
    char *const gnuplot[] = {"gnuplot", "--default-settings", "/dev/stdin", NULL};
    bool drawn = game->class->list_options
                     ? script_options(invocation, game, script, error) &&
                           drawing_run(dot, "graphviz", script, output, error)
                     : (game->width > 1 ? script_heat_map : script_heaps)(
                           invocation, game, &picture, script, error) &&
                           drawing_run(gnuplot, "gnuplot-nox", script, output, error);
    (void)fclose(script);
    return drawn;
}

static enum exit_status run(const struct invocation *invocation, grundy_error *error)
{
    if (!is_named(invocation->output_path, ".png") && !is_named(invocation->output_path, ".svg"))
        return exit_status_of(refuse(error, "name the picture with -o FILE.png or -o FILE.svg"));
    return with_game(invocation, report, error);
}

const struct command plot_command = {
    .name = "plot",
    .bit = PLOT,
    .operands = "GAME -o FILE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Draw the values as a PNG or SVG picture.",
    .example = "grundy plot kayles -o kayles.png",
    .default_print = PRINT_GRUNDY,
    .narrowings = {{"print", "outcome|grundy", "what to draw (grundy)"}},
    .run = run,
};
