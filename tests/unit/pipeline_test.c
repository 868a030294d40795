#include "differential.h"

TEST(wand_files_agree_with_the_oracle)
{
    compare_with_oracle(&wand_oracle, 0, 300);
}

TEST(nim_files_agree_with_the_oracle)
{
    compare_with_oracle(&nim_oracle, 1000, 300);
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
        cmocka_unit_test(a_boundary_may_fall_anywhere),
        cmocka_unit_test(misleading_lines_do_not_change_counted_answers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
