#include <stdio.h>

#include "games/box.h"
#include "reports/dot.h"
#include "reports/reports.h"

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
                           &position, error))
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

static bool list_box(struct lister *lister, struct range range, grundy_error *error)
{
    uint64_t corner[MAX_WIDTH];
    uint64_t offsets[MAX_WIDTH] = {0};
    uint64_t numbers[MAX_WIDTH];
    for (size_t i = 0; i < MAX_WIDTH; i++)
        corner[i] = range.high - range.low;
    do {
        for (size_t i = 0; i < MAX_WIDTH; i++)
            numbers[i] = range.low + offsets[i];
        if (!show_row(lister, numbers, error))
            return false;
    } while (box_next(lister->game->width, corner, offsets));
    return true;
}

static bool check_request(const struct settings *settings, struct game *game, struct range range,
                          enum print print, grundy_error *error)
{
    if (print == PRINT_COUNT || settings->format > FORMAT_DOT)
        return fail(error, GRUNDY_BAD_ARGUMENT, "a table has no such --print or --format");
    if (!range_is_rising(range, error) || !game_can_print(game, print, error))
        return false;
    if (settings->format == FORMAT_DOT && !game->class->list_options)
        return fail(error, GRUNDY_BAD_ARGUMENT,
                    "--format dot is for graph games; choose text or csv");
    if (game->class->list_components)
        return true;
    if (!settings->to.given)
        return fail(error, GRUNDY_BAD_ARGUMENT, "say how far the table goes, like --to 100");
    return game_reach(game, game_lone_need(game, need_of_print(print)), range.high, error);
}

bool report_table(const struct settings *settings, struct game *game, struct sink *sink,
                  grundy_error *error)
{
    struct range range = {chosen_number(settings->from, game->class->least_number),
                          chosen_number(settings->to, UINT64_MAX)};
    struct settings own = *settings;
    own.print = sequence_print(settings);
    struct lister lister = {game, style_of(&own, "1", "0"),
                            settings->format == FORMAT_CSV ? ',' : ' ', sink};
    if (!check_request(settings, game, range, own.print, error))
        return false;
    if (settings->format == FORMAT_DOT)
        return dot_write(sink, game, range, error);
    if (settings->format == FORMAT_CSV) {
        quote_words(&lister.style);
        show_heading(&lister, sink);
    }
    bool listed = (game->class->list_components ? list_given : list_box)(&lister, range, error);
    sink_drop_open_line(sink);
    return listed;
}
