/* Moves from kept text, against moves that are found and spelled one by one. */
#include <unistd.h>

#include "differential.h"
#include "output/answer_writer.h"

enum { NQUERIES = 3000, MAX_HEAPS = 12 };

static struct style move_style(void)
{
    struct settings settings = settings_default();
    settings.print = PRINT_MOVE;
    return style_of(&settings, "1", "0");
}

/* Evaluates a position, and appends its answer the plain way. */
static struct position answer_plainly(struct game *game, const uint64_t *numbers, size_t count,
                                      struct answers *answers)
{
    struct style style = move_style();
    struct position position;
    grundy_error error;
    assert_true(position_evaluate(game, numbers, count, NEED_VALUE, &position, &error));
    assert_true(answer_position(answers, &style, game, &position, &(grundy_error){0}));
    return position;
}

static void assert_wrote(struct answer_writer *writer, struct buffer *text,
                         struct answers *expected)
{
    writer_flush(writer);
    assert_int_equal(writer->out - text->bytes, expected->text.nbytes);
    assert_memory_equal(text->bytes, expected->text.bytes, expected->text.nbytes);
    assert_int_equal(writer->nqueries, expected->nqueries);
    assert_int_equal(writer->nwins, expected->nwins);
    buffer_free(text);
    buffer_free(&expected->text);
}

/* Returns whether the memo served. */
static bool check_sums(struct game *game, struct random *random, struct range heaps)
{
    static uint64_t numbers[NQUERIES][MAX_HEAPS];
    struct style style = move_style();
    struct answers expected = {0};
    struct buffer text = {0};
    struct answer_writer writer;
    struct question questions[MAX_QUESTIONS];
    require(writer_open(&writer, &style, game, NQUERIES, &text, questions), "out of memory\n");
    for (size_t i = 0; i < NQUERIES; i++) {
        size_t count = pick(random, 0, MAX_HEAPS);
        for (size_t j = 0; j < count; j++)
            numbers[i][j] = i % 4 || j + 1 == count ? pick(random, heaps.low, heaps.high) : 0;
        writer_answer(&writer, answer_plainly(game, numbers[i], count, &expected));
    }
    assert_wrote(&writer, &text, &expected);
    return writer.memo;
}

TEST(remembered_moves_are_the_least)
{
    static const struct {
        const char *game;
        struct range heaps;
    } cases[] = {
        {"nim", {0, 80}},                            /* values on both sides of the memo's limit */
        {"sub:2,5,11..14,300,4000", {16300, 16450}}, /* and heaps */
        {"sub:1,3,4", {0, 20}},
        {"kayles", {0, 200}},
        {"grundys-game", {0, 600}},
    };
    struct random random = {1};
    struct settings settings = settings_default();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct game *game = open_held(cases[i].game, &settings);
        for (int round = 0; round < 5; round++)
            assert_int_equal(check_sums(game, &random, cases[i].heaps), round > 0);
        close_held(game);
    }
}

TEST(moves_that_share_a_slot_or_are_long_stay_apart)
{
    char text[] = "graph:/tmp/grundy-test-XXXXXX";
    FILE *file = fdopen(mkstemp(text + 6), "w");
    require(file, "mkstemp\n");
    fputs("0\n1 7\n2 65542\n3 1234567\n4 12345678\n", file);
    assert_int_equal(fclose(file), 0);
    struct random random = {2};
    struct settings settings = settings_default();
    struct game *game = open_held(text, &settings);
    check_sums(game, &random, (struct range){0, 4});
    assert_true(check_sums(game, &random, (struct range){0, 4}));
    close_held(game);
    unlink(text + 6);
}

TEST(misere_moves_are_not_remembered)
{
    struct random random = {3};
    struct settings settings = settings_default();
    settings.misere = true;
    struct game *game = open_held("nim", &settings);
    for (int round = 0; round < 3; round++)
        assert_false(check_sums(game, &random, (struct range){0, 2}));
    close_held(game);
}

TEST(a_table_gives_the_least_moves_of_a_lone_game)
{
    enum { WIDTH = 4 };
    static uint64_t numbers[NQUERIES * WIDTH];
    static uint64_t xors[NQUERIES + 1];
    struct random random = {4};
    struct settings settings = settings_default();
    struct game *wand = open_held("wand", &settings);
    settings.solver = SOLVER_TABLE;
    struct game *plain = open_held("wand", &settings);
    struct style style = move_style();
    struct answers expected = {0};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        numbers[i] = pick(&random, 0, 14);
    for (size_t i = 0; i < NQUERIES; i++)
        answer_plainly(plain, numbers + i * WIDTH, WIDTH, &expected);
    struct buffer text = {0};
    struct answer_writer writer;
    require(writer_open(&writer, &style, plain, NQUERIES, &text, NULL), "out of memory\n");
    assert_false(writer_lone_moves(&writer, numbers, NQUERIES, xors));
    require(writer_open(&writer, &style, wand, NQUERIES, &text, NULL), "out of memory\n");
    assert_true(writer_lone_moves(&writer, numbers, NQUERIES, xors));
    assert_wrote(&writer, &text, &expected);
    close_held(wand);
    close_held(plain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(remembered_moves_are_the_least),
        cmocka_unit_test(moves_that_share_a_slot_or_are_long_stay_apart),
        cmocka_unit_test(misere_moves_are_not_remembered),
        cmocka_unit_test(a_table_gives_the_least_moves_of_a_lone_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
