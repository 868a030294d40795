#include "batch/layout.h"
#include "differential.h"

TEST(wand_files_agree_with_the_oracle)
{
    compare_with_oracle(&wand_oracle, 0, 300);
}

TEST(nim_files_agree_with_the_oracle)
{
    compare_with_oracle(&nim_oracle, 1000, 300);
}

/* A width of 0 stands for sums of heaps. */
static struct buffer small_queries(enum layout_kind kind, unsigned width, uint64_t most)
{
    enum { NQUERIES = 4000 };
    struct layout layout = layout_of(kind);
    struct random random = {kind};
    struct buffer text = {0};
    if (layout.has_total)
        buffer_printf(&text, "%d\n", NQUERIES);
    for (int query = 0; query < NQUERIES; query++) {
        uint64_t count = width ? width : layout.end == END_BY_WIDTH ? 1 : pick(&random, 1, 5);
        if (layout.end == END_BY_COUNT)
            buffer_printf(&text, "%" PRIu64 " ", count);
        while (count-- > 0)
            buffer_printf(&text, "%" PRIu64 "%c", pick(&random, 0, most), count ? ' ' : '\n');
    }
    return text;
}

TEST(small_numbers_stay_narrow)
{
    static const struct {
        const char *text;
        unsigned width;
        uint64_t most;
    } games[] = {{"vector:data/rules/wand.txt", 4, 14},
                 {"move (x, y) -> (x - 1, y); move (x, y) -> (x + 1, y - 2)", 2, 10000},
                 {"move x -> x - 2; move x -> x - 5", 0, 10000},
                 {"sub:1,2,3,4,5,6,7,8,9,10,11,13", 0, 99},
                 {"kayles", 0, 10000}};
    static const enum print prints[] = {PRINT_OUTCOME, PRINT_GRUNDY, PRINT_COUNT};
    struct settings settings = settings_default();
    settings.chunk_nbytes = 9000;
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        enum layout_kind last = games[i].width ? LAYOUT_T_FLOW : LAYOUT_T_COUNTED;
        for (settings.layout = LAYOUT_LINES; settings.layout <= last; settings.layout++) {
            struct buffer text = small_queries(settings.layout, games[i].width, games[i].most);
            for (size_t j = 0; j < COUNT_OF(prints); j++) {
                settings.print = prints[j];
                expect_narrow(games[i].text, settings, &text);
            }
            buffer_free(&text);
        }
    }
}

TEST(a_boundary_may_fall_anywhere)
{
    static const char text[] = "\xef\xbb\xbf\xe8\x80\x81\r\n3\r\n\"1\",+0,0,00\r\n#\xc3\xa9\r\n"
                               "0,100000000000000000000001,0,1\r\n0,0,0,4,\r\n\x1a";
    struct settings settings = settings_default();
    struct grundy_game game = open_unheld("wand", &settings);
    settings.print = PRINT_MOVE;
    for (settings.chunk_nbytes = 1; settings.chunk_nbytes < sizeof text; settings.chunk_nbytes++) {
        struct result result = evaluate_text(&game, &settings, text, sizeof text - 1);
        assert_string_equal(result.error.message, "");
        assert_string_equal(result.output.bytes, "-1 0 0 0\n-\n0 0 0 -4\n");
        buffer_free(&result.output);
    }
    catalog_close(&game);
}

/* One number per line, mostly 1, so that a heap looks like a count and lines suggest wrong cuts. */
TEST(misleading_lines_do_not_change_counted_answers)
{
    struct buffer text = {0};
    struct buffer expected = {0};
    for (unsigned query = 0; query < 200000; query++) {
        unsigned nheaps = query % 997 == 0 ? 2 : 1;
        assert_true(buffer_printf(&text, "%u\n1\n%s", nheaps, nheaps == 2 ? "7\n" : ""));
        assert_true(buffer_printf(&expected, "%u\n", nheaps == 2 ? 1U ^ 7U : 1U));
    }
    struct settings settings = settings_default();
    struct grundy_game game = open_unheld("nim", &settings);
    settings.print = PRINT_GRUNDY;
    settings.layout = LAYOUT_COUNTED;
    settings.chunk_nbytes = 100001;
    for (settings.threads = 1; settings.threads <= 3; settings.threads++) {
        struct result result = evaluate_text(&game, &settings, text.bytes, text.nbytes);
        assert_string_equal(result.error.message, "");
        assert_int_equal(strcmp(result.output.bytes, expected.bytes), 0);
        assert_true(result.shortcut_nbytes > text.nbytes / 4);
        buffer_free(&result.output);
    }
    catalog_close(&game);
    buffer_free(&text);
    buffer_free(&expected);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wand_files_agree_with_the_oracle),
        cmocka_unit_test(nim_files_agree_with_the_oracle),
        cmocka_unit_test(small_numbers_stay_narrow),
        cmocka_unit_test(a_boundary_may_fall_anywhere),
        cmocka_unit_test(misleading_lines_do_not_change_counted_answers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
