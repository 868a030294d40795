#include <stdio.h>

#include "reports/dot.h"
#include "reports/reports.h"
#include "reports/window.h"

char *put_csv_cell(char *out, const char *text)
{
    bool quoted = strpbrk(text, "\",\r\n");
    if (quoted)
        *out++ = '"';
    for (; *text; *out++ = *text++)
        if (*text == '"')
            *out++ = '"';
    if (quoted)
        *out++ = '"';
    return out;
}

struct lister {
    struct game *game;
    struct style style;
    char separator;
    struct sink *sink;
};

/* A word with a quote in it must be quoted itself. */
static void quote_words(struct style *style)
{
    for (size_t i = 0; i < NOUTCOMES; i++) {
        char word[sizeof *style->words];
        snprintf(word, sizeof word, "%.*s", (int)strcspn(style->words[i], "\n"), style->words[i]);
        char *end = put_csv_cell(style->words[i], word);
        *end++ = '\n';
        style->word_nbytes[i] = (size_t)(end - style->words[i]);
    }
}

static void show_heading(const struct lister *lister, struct sink *sink)
{
    static const char *const answers[] = {"outcome", "value",
                                          "move", [PRINT_MOVE_COUNT] = "move_count"};
    const struct game *game = lister->game;
    for (unsigned i = 0; i < game->width; i++)
        sink_put(sink, "%s,", game->columns[i]);
    sink_put(sink, "%s\n", answers[lister->style.print]);
}

static bool show_row(struct lister *lister, const uint64_t *numbers, grundy_error *error)
{
    struct game *game = lister->game;
    struct position position;
    if (is_cancelled(&game->settings.observer))
        return fail_cancelled(error);
    if (!position_evaluate(game, numbers, game->width, need_of_print(lister->style.print),
                           &position, error) ||
        (lister->style.print == PRINT_MOVE_COUNT && !position_reach_plays(game, &position, error)))
        return false;
    struct buffer *text = &lister->sink->pending.text;
    char *out = buffer_reserve(text, MAX_WIDTH * (DECIMAL_MAX_DIGITS + 1));
    if (!out)
        return fail_memory(error);
    for (unsigned i = 0; i < game->width; i++) {
        out = decimal_put(out, numbers[i]);
        *out++ = lister->separator;
    }
    text->nbytes = (size_t)(out - text->bytes);
    return sink_take_position(lister->sink, &lister->style, game, &position, 0, error);
}

static bool list_given(struct lister *lister, struct range range, grundy_error *error)
{
    struct buffer components = {0};
    bool listed = lister->game->class->list_components(lister->game, range, &components) ||
                  fail_memory(error);
    for (size_t i = 0; listed && i < buffer_count(&components); i++)
        listed = show_row(lister, buffer_numbers(&components) + i, error);
    buffer_free(&components);
    return listed;
}

static bool list_window(struct lister *lister, const struct window *window, grundy_error *error)
{
    uint64_t numbers[MAX_WIDTH];
    window_first(window, numbers);
    do {
        if (!show_row(lister, numbers, error))
            return false;
    } while (window_next(window, numbers));
    return true;
}

static void put_count(struct sink *sink, uint128 count)
{
    if (count >= 10)
        put_count(sink, count / 10);
    sink_put(sink, "%u", (unsigned)(count % 10));
}

static bool report_counts(const struct settings *settings, struct game *game, struct sink *sink,
                          grundy_error *error)
{
    static const char *const names[] = {"positions", "wins", "losses", "draws"};
    struct counts counts;
    if (!count_outcomes(settings, game, &counts, error))
        return false;
    const uint128 figures[] = {counts.positions, counts.outcomes[OUTCOME_WIN],
                               counts.outcomes[OUTCOME_LOSS], counts.outcomes[OUTCOME_DRAW]};
    const size_t last = game->settings.draws ? 3 : 2;
    const bool is_csv = settings->format == FORMAT_CSV;
    for (size_t i = 0; is_csv && i <= last; i++)
        sink_put(sink, "%s%c", names[i], i < last ? ',' : '\n');
    for (size_t i = 0; i <= last; i++) {
        if (!is_csv)
            sink_put(sink, "%s: ", names[i]);
        put_count(sink, figures[i]);
        sink_put(sink, "%c", is_csv && i < last ? ',' : '\n');
    }
    return true;
}

static bool check_request(const struct settings *settings, const struct game *game,
                          enum print print, grundy_error *error)
{
    if (settings->format > (print == PRINT_COUNT ? FORMAT_CSV : FORMAT_DOT))
        return fail(error, GRUNDY_BAD_ARGUMENT,
                    "this table has no such --format; choose text or csv");
    if (settings->format == FORMAT_DOT && !game->class->list_options)
        return fail(error, GRUNDY_BAD_ARGUMENT,
                    "--format dot is for graph games; choose text or csv");
    if (print != PRINT_COUNT && (settings->gen.heaps.given || settings->modulo.given))
        return fail(error, GRUNDY_BAD_ARGUMENT, "in a table, --%s needs --print count",
                    settings->modulo.given ? "modulo" : "heaps");
    return game_can_print(game, print, error);
}

bool report_table(const struct settings *settings, struct game *game, struct sink *sink,
                  grundy_error *error)
{
    struct window window;
    struct settings own = *settings;
    own.print = sequence_print(settings);
    struct lister lister = {game, style_of(&own, "1", "0"),
                            settings->format == FORMAT_CSV ? ',' : ' ', sink};
    const bool is_given = game->class->list_components;
    if (!check_request(settings, game, own.print, error))
        return false;
    if (own.print == PRINT_COUNT)
        return report_counts(settings, game, sink, error);
    if (!window_of_table(&window, game, settings, error) ||
        !(is_given || window_reach(&window, game, need_of_print(own.print), error)))
        return false;
    if (settings->format == FORMAT_DOT)
        return dot_write(sink, game, window.ranges[0], error);
    if (settings->format == FORMAT_CSV) {
        quote_words(&lister.style);
        show_heading(&lister, sink);
    }
    bool listed = is_given ? list_given(&lister, window.ranges[0], error)
                           : list_window(&lister, &window, error);
    sink_drop_open_line(sink);
    return listed;
}
