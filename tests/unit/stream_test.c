/* The stream of numbers and its readers, against the lexer alone. */
#include <unistd.h>

#include "differential.h"
#include "jobs/evaluate.h"
#include "text/head/head.h"
#include "text/scan/stream.h"

static bool open_sample(struct cursor *cursor, const struct sample *sample,
                        const struct settings *settings, grundy_error *error)
{
    struct source source = {"sample", NULL, sample->input.bytes, sample->input.nbytes};
    struct head_wishes wishes = {.kind = HEAD_OF_QUERIES,
                                 .columns = *settings->columns ? settings->columns : NULL,
                                 .header = settings->header,
                                 .total = TOTAL_MAYBE};
    struct head head = {0};
    bool opened = cursor_open(cursor, source, settings, (struct syntax){0}, error) &&
                  head_read(&head, cursor, &wishes, error);
    head_free(&head);
    return opened;
}

static void next_number(struct cursor *cursor, struct token *token, grundy_error *error)
{
    while (cursor_next(cursor, token, error) && token->kind != TOKEN_NUMBER &&
           token->kind != TOKEN_END)
        if (token->kind == TOKEN_LARGE)
            fold_set(&cursor->lexer.fold, 1009);
}

/* Takes the next number in one of the ways that a reader might. */
static void take_somehow(struct stream *stream, struct random *random, struct token *token,
                         grundy_error *error)
{
    bool is_exact = one_in(random, 40);
    if (one_in(random, 500))
        stream_hand_back(stream);
    while ((is_exact ? stream_next : stream_take)(stream, token, error) &&
           token->kind != TOKEN_NUMBER && token->kind != TOKEN_END)
        if (token->kind == TOKEN_LARGE)
            fold_set(&stream->lexer->fold, 1009);
    if (token->kind == TOKEN_NUMBER && one_in(random, 20))
        token->place = stream_place(stream);
}

struct comparison {
    struct cursor plain;
    grundy_error error;
    struct random *random;
};

static bool compare_numbers_of(struct stream *stream, void *context, grundy_error *error)
{
    struct comparison *comparison = context;
    for (struct token wanted = {0}, got; wanted.kind < TOKEN_END;) {
        next_number(&comparison->plain, &wanted, &comparison->error);
        take_somehow(stream, comparison->random, &got, error);
        assert_int_equal(got.kind, wanted.kind);
        if (got.kind == TOKEN_NUMBER)
            assert_int_equal(got.number, wanted.number);
        if (got.kind != TOKEN_ERROR && got.place.line)
            assert_memory_equal(&got.place, &wanted.place, sizeof got.place);
    }
    return true;
}

static uint64_t compare_tokens(const struct sample *sample, struct random *random)
{
    struct settings settings = sample->settings;
    struct comparison comparison = {.random = random};
    struct cursor cursor;
    grundy_error error = {0};
    grundy_record record = {0};
    bool opened = open_sample(&comparison.plain, sample, &settings, &comparison.error);
    settings.chunk_nbytes = pick(random, 100, 5000);
    settings.threads = (unsigned)pick(random, 1, 3);
    if (open_sample(&cursor, sample, &settings, &error) && opened)
        stream_run(&cursor, &settings, &record, compare_numbers_of, &comparison, &error);
    assert_string_equal(error.message, comparison.error.message);
    assert_int_equal(error.line, comparison.error.line);
    assert_int_equal(error.column, comparison.error.column);
    cursor_close(&comparison.plain, true, &error);
    cursor_close(&cursor, true, &error);
    return record.kernel_nbytes;
}

TEST(a_stream_gives_the_cursors_tokens)
{
    struct random random = {3};
    uint64_t nbytes = 0;
    uint64_t shortcut_nbytes = 0;
    for (uint64_t seed = 0; seed < 1000; seed++) {
        struct sample sample;
        sample_make(&sample, seed % 2 ? &wand_oracle : &nim_oracle, seed);
        shortcut_nbytes += compare_tokens(&sample, &random);
        nbytes += sample.input.nbytes;
        sample_free(&sample);
    }
    assert_true(shortcut_nbytes > nbytes / 4);
}

static void put_list(struct buffer *text, struct random *random, uint64_t count, struct range range)
{
    buffer_printf(text, "%" PRIu64, count);
    while (count-- > 0)
        buffer_printf(text, " %" PRIu64, random_in(random, range));
    buffer_printf(text, one_in(random, 50) ? "\r\n# note\n" : "\n");
}

static void put_s_nim_case(struct buffer *text, struct random *random)
{
    uint64_t npositions = pick(random, 0, 5);
    put_list(text, random, pick(random, 1, 3), (struct range){1, 9});
    buffer_printf(text, "%" PRIu64 "\n", npositions + 1);
    while (npositions-- > 0)
        put_list(text, random, pick(random, 0, 6), (struct range){0, 300});
    buffer_printf(text, "1 7%s\n", one_in(random, 20) ? "000000000000000000000000001" : "");
}

static void put_chess_case(struct buffer *text, struct random *random)
{
    uint64_t nvertices = pick(random, 1, 9);
    buffer_printf(text, "%" PRIu64 "\n", nvertices);
    for (uint64_t from = 0; from < nvertices; from++)
        put_list(text, random, from ? pick(random, 0, 3) : 0, (struct range){0, from - 1});
    put_list(text, random, pick(random, 1, 4), (struct range){0, nvertices - 1});
    buffer_printf(text, "0\n");
}

static void damage(struct buffer *text, struct random *random)
{
    if (one_in(random, 2))
        text->bytes[pick(random, 0, text->nbytes - 1)] = "0189 \nx"[pick(random, 0, 6)];
}

TEST(many_cases_are_answered_as_one_thread_does)
{
    struct random random = {4};
    struct buffer text = {0};
    uint64_t shortcut_nbytes = 0;
    for (int round = 0; round < 100; round++, text.nbytes = 0) {
        struct settings settings = settings_default();
        settings.print = (enum print)pick(&random, PRINT_OUTCOME, PRINT_COUNT);
        settings.max_heap = 100000;
        struct grundy_game game =
            open_unheld(round % 2 ? "judge:s-nim" : "judge:chess-game", &settings);
        for (int i = 0; i < 200; i++)
            (round % 2 ? put_s_nim_case : put_chess_case)(&text, &random);
        damage(&text, &random);
        settings.chunk_nbytes = 16; /* too short to read ahead in */
        struct result wanted = evaluate_text(&game, &settings, text.bytes, text.nbytes);
        settings.chunk_nbytes = pick(&random, 200, 1500);
        settings.threads = (unsigned)pick(&random, 1, 3);
        struct result got = evaluate_text(&game, &settings, text.bytes, text.nbytes);
        assert_int_equal(wanted.shortcut_nbytes, 0);
        assert_string_equal(got.error.message, wanted.error.message);
        assert_string_equal(got.output.bytes, wanted.output.bytes);
        shortcut_nbytes += got.shortcut_nbytes;
        buffer_free(&wanted.output);
        buffer_free(&got.output);
        catalog_close(&game);
    }
    assert_true(shortcut_nbytes > 100000);
    buffer_free(&text);
}

enum { NVERTICES = 200 };

/* The values of the vertices, or the error. */
static void describe_graph(const char *game_text, size_t chunk_nbytes, struct buffer *description)
{
    struct settings settings = settings_default();
    struct grundy_game game;
    grundy_error error;
    settings.chunk_nbytes = chunk_nbytes;
    if (!catalog_open(&game, game_text, &settings, &error)) {
        buffer_printf(description, "%s", error.message);
        return;
    }
    for (uint64_t vertex = 0, value = 0; vertex < NVERTICES; vertex++)
        buffer_printf(description, " %" PRIu64,
                      game_peek(game.game, NEED_VALUE, &vertex, &value) ? value + 1 : 0);
    catalog_close(&game);
}

static void put_graph(struct buffer *text, struct random *random, bool lists_edges)
{
    const char *gap = one_in(random, 2) ? " " : ",";
    uint64_t oddness = one_in(random, 2) ? 5 : 500;
    buffer_printf(text, "%s%s%s", one_in(random, 2) && lists_edges ? "to" : "# from", gap,
                  "from\n");
    for (int line = 0; line < 600; line++) {
        uint64_t from = pick(random, 1, NVERTICES - 1);
        buffer_printf(text, "%" PRIu64, from);
        for (uint64_t n = one_in(random, oddness) ? pick(random, 0, lists_edges ? 1 : 5) : 1; n > 0;
             n--)
            buffer_printf(text, "%s%" PRIu64, gap, pick(random, 0, from - 1));
        buffer_printf(text, one_in(random, oddness) ? "\n%% note\n" : "\n");
    }
}

TEST(graph_files_are_read_as_one_thread_does)
{
    struct random random = {5};
    char path[] = "/tmp/grundy-graph-XXXXXX";
    int descriptor = mkstemp(path);
    for (int round = 0; round < 200; round++) {
        struct buffer texts[4] = {0};
        put_graph(&texts[0], &random, round % 2);
        damage(&texts[0], &random);
        assert_int_equal(ftruncate(descriptor, 0), 0);
        assert_int_equal(pwrite(descriptor, texts[0].bytes, texts[0].nbytes, 0), texts[0].nbytes);
        buffer_printf(&texts[1], "%s:%s", round % 2 ? "graph" : "adjacency", path);
        describe_graph(texts[1].bytes, 16, &texts[2]);
        describe_graph(texts[1].bytes, pick(&random, 200, 3000), &texts[3]);
        assert_string_equal(texts[3].bytes, texts[2].bytes);
        for (size_t i = 0; i < COUNT_OF(texts); i++)
            buffer_free(&texts[i]);
    }
    close(descriptor);
    unlink(path);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stream_gives_the_cursors_tokens),
        cmocka_unit_test(many_cases_are_answered_as_one_thread_does),
        cmocka_unit_test(graph_files_are_read_as_one_thread_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
