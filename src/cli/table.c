#include "cli/csv.h"
#include "cli/with_game.h"
#include "games/vector/rules.h"
#include "output/dot.h"

struct lister {
    struct game *game;
    struct style style;
    char separator;
    struct sink sink;
};

/* A word with a quote in it must be quoted itself. */
static void quote_words(struct style *style)
{
    for (size_t i = 0; i < 2; i++) {
        char word[sizeof *style->words];
        snprintf(word, sizeof word, "%.*s", (int)strcspn(style->words[i], "\n"), style->words[i]);
        char *end = put_csv_cell(style->words[i], word);
        *end++ = '\n';
        style->word_nbytes[i] = (size_t)(end - style->words[i]);
    }
}

static void show_heading(const struct lister *lister, struct output *output)
{
    static const char *const answers[] = {"outcome", "value", "move"};
    const struct game *game = lister->game;
    if (game_has_sums(game))
        output_printf(output, "%s,", game_as_graph(game) ? "vertex" : "n");
    for (unsigned i = 0; i < game->width && !game_has_sums(game); i++)
        output_printf(output, "%c,", 'a' + i);
    output_printf(output, "%s\n", answers[lister->style.print]);
}

static bool show_row(struct lister *lister, const uint64_t *numbers, grundy_error *error)
{
    struct game *game = lister->game;
    struct position position = {.numbers = numbers, .count = game->width};
    if (!position_evaluate(game, &position, lister->style.need, error))
        return false;
    struct buffer *text = &lister->sink.pending.text;
    char *out = buffer_reserve(text, MAX_WIDTH * (DECIMAL_MAX_DIGITS + 1));
    if (!out)
        return fail_memory(error);
    for (unsigned i = 0; i < game->width; i++) {
        out = decimal_put(out, numbers[i]);
        *out++ = lister->separator;
    }
    text->nbytes = (size_t)(out - text->bytes);
    return sink_take_position(&lister->sink, &lister->style, game, &position, 0, error);
}

static bool list_vertices(struct lister *lister, struct range range, grundy_error *error)
{
    struct buffer vertices = {0};
    bool listed = graph_list_vertices(game_as_graph(lister->game), range, &vertices, error);
    for (size_t i = 0; listed && i < buffer_count(&vertices); i++)
        listed = show_row(lister, buffer_numbers(&vertices) + i, error);
    buffer_free(&vertices);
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

static bool check_request(const struct invocation *invocation, struct game *game,
                          struct range range, enum need need, grundy_error *error)
{
    if (invocation->settings.print == PRINT_COUNT)
        return fail(error, GRUNDY_BAD_ARGUMENT,
                    "a table cannot --print count; choose grundy, outcome or move");
    if (!range_is_rising(range, error))
        return false;
    if (game_as_graph(game))
        return true;
    if (invocation->format == FORMAT_DOT)
        return fail(error, GRUNDY_BAD_ARGUMENT,
                    "--format dot is for graph games; choose text or csv");
    if (!invocation->to.given)
        return fail(error, GRUNDY_BAD_ARGUMENT, "say how far the table goes, like --to 100");
    return game_reach(game, need, range.high, error);
}

static bool report(const struct invocation *invocation, struct game *game, struct output *output,
                   grundy_error *error)
{
    struct range range = {chosen_number(invocation->from, 0),
                          chosen_number(invocation->to, UINT64_MAX)};
    struct lister lister = {game,
                            style_of(&invocation->settings, "1", "0"),
                            invocation->format == FORMAT_CSV ? ',' : ' ',
                            {.write = output_write, .context = output}};
    if (!check_request(invocation, game, range, lister.style.need, error))
        return false;
    if (invocation->format == FORMAT_DOT)
        return dot_write(output->stream, game_as_graph(game), range, error);
    if (invocation->format == FORMAT_CSV) {
        quote_words(&lister.style);
        show_heading(&lister, output);
    }
    bool listed = (game_as_graph(game) ? list_vertices : list_box)(&lister, range, error) &&
                  sink_flush(&lister.sink, error);
    buffer_free(&lister.sink.pending.text);
    return listed;
}

static enum exit_status run(const struct invocation *invocation, grundy_error *error)
{
    return with_game(invocation, report, error);
}

const struct command table_command = {
    .name = "table",
    .bit = TABLE,
    .operands = "GAME --to N",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "List the value of each heap, vertex or small position.",
    .example = "grundy table sub:2,5 --to 13",
    .default_print = PRINT_GRUNDY,
    .run = run,
};
