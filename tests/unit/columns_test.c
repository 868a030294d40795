/* The library's options for saved files. */
#include "test.h"

#define OPTIONS(...) ((const char *const[]){__VA_ARGS__, NULL})

static int collect(void *context, const char *bytes, size_t nbytes)
{
    return !buffer_printf(context, "%.*s", (int)nbytes, bytes);
}

static grundy_game *open_nim(const char *const *options)
{
    grundy_game *game = NULL;
    assert_int_equal(grundy_open(&game, "nim", options, NULL, NULL), GRUNDY_OK);
    return game;
}

static grundy_error expect(grundy_game *game, const char *input, const char *const *options,
                           grundy_status status, const char *answers)
{
    grundy_error error = {0};
    struct buffer text = {0};
    assert_int_equal(
        grundy_eval_buffer(game, input, strlen(input), options, collect, &text, NULL, &error),
        status);
    assert_string_equal(text.nbytes ? text.bytes : "", answers);
    buffer_free(&text);
    return error;
}

TEST(an_evaluation_may_pick_other_columns_than_its_game)
{
    static const char input[] = "name,a,b\nAnn,5,6\n\"B, C\",8,1\n";
    grundy_game *game = open_nim(OPTIONS("print", "grundy", "columns", "a,b"));
    expect(game, input, NULL, GRUNDY_OK, "3\n9\n");
    expect(game, input, OPTIONS("columns", "3"), GRUNDY_OK, "6\n1\n");
    expect(game, input, OPTIONS("columns", "c"), GRUNDY_BAD_INPUT, "");
    expect(game, input, OPTIONS("columns", "3..2"), GRUNDY_BAD_ARGUMENT, "");
    expect(game, input, NULL, GRUNDY_OK, "3\n9\n");
    grundy_close(game);
}

TEST(a_header_of_numbers_is_skipped_on_request)
{
    static const char input[] = "0,1\n5,6\n";
    grundy_game *game = open_nim(OPTIONS("print", "grundy", "header", "yes"));
    expect(game, input, NULL, GRUNDY_OK, "3\n");
    expect(game, input, OPTIONS("header", "no"), GRUNDY_BAD_INPUT, "");
    expect(game, input, OPTIONS("header", "no", "columns", "1.."), GRUNDY_OK, "1\n3\n");
    expect(game, input, OPTIONS("header", "2"), GRUNDY_BAD_ARGUMENT, "");
    grundy_close(game);
}

TEST(the_input_ends_at_the_given_query)
{
    grundy_game *game = open_nim(OPTIONS("print", "grundy"));
    expect(game, "5 6\n0 0\n", OPTIONS("until", "0 0"), GRUNDY_OK, "3\n");
    expect(game, "5 6\n0 0\n", NULL, GRUNDY_OK, "3\n0\n");
    expect(game, "5 6\n0 0\n", OPTIONS("until", "end"), GRUNDY_BAD_ARGUMENT, "");
    grundy_error error =
        expect(game, "5 6\n0 0\n7 1\n", OPTIONS("until", "0 0"), GRUNDY_BAD_INPUT, "3\n");
    assert_int_equal(error.line, 3);
    grundy_close(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_evaluation_may_pick_other_columns_than_its_game),
        cmocka_unit_test(a_header_of_numbers_is_skipped_on_request),
        cmocka_unit_test(the_input_ends_at_the_given_query),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
