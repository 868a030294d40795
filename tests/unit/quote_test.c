#include "base/strings/quote.h"
#include "test.h"

#define ASSERT_QUOTED(literal, expected)                                                           \
    assert_string_equal(quote_text(&(struct quotation){0}, literal, sizeof(literal) - 1), expected)

TEST(printable_text_is_kept)
{
    ASSERT_QUOTED("", "");
    ASSERT_QUOTED("a 'b' \\ ~", "a 'b' \\ ~");
    ASSERT_QUOTED("é先手😀", "é先手😀");
}

TEST(other_bytes_are_escaped)
{
    ASSERT_QUOTED("\0\t\n\x1b\x7f", "\\x00\\t\\x0a\\x1b\\x7f");
    ASSERT_QUOTED("\xe9t\xe9", "\\xe9t\\xe9");                          /* Latin-1 */
    ASSERT_QUOTED("\xc2\x9b", "\\xc2\\x9b");                            /* a terminal's CSI */
    ASSERT_QUOTED("\xef\xbb\xbf", "\\xef\\xbb\\xbf");                   /* invisible */
    ASSERT_QUOTED("\xc0\xaf\xe0\x80\xaf", "\\xc0\\xaf\\xe0\\x80\\xaf"); /* overlong */
    ASSERT_QUOTED("\xed\xa0\x80", "\\xed\\xa0\\x80");                   /* a surrogate */
    ASSERT_QUOTED("\xf4\x90\x80\x80", "\\xf4\\x90\\x80\\x80");          /* past the last code */
    assert_string_equal(quote_text(&(struct quotation){0}, "先", 2), "\\xe5\\x85");
}

TEST(long_text_is_cut_between_characters)
{
    struct quotation quotation;
    char text[QUOTED_MAX_NBYTES + 1];
    memset(text, 'a', sizeof text);
    assert_int_equal(strlen(quote_text(&quotation, text, QUOTED_MAX_NBYTES)), QUOTED_MAX_NBYTES);
    assert_string_equal(quote_text(&quotation, text, sizeof text) + QUOTED_MAX_NBYTES - 4, "a...");
    text[QUOTED_MAX_NBYTES - 4] = "é"[0];
    text[QUOTED_MAX_NBYTES - 3] = "é"[1];
    assert_string_equal(quote_text(&quotation, text, sizeof text) + QUOTED_MAX_NBYTES - 5, "a...");
    text[QUOTED_MAX_NBYTES - 6] = 0;
    assert_string_equal(quote_text(&quotation, text, sizeof text) + QUOTED_MAX_NBYTES - 7, "a...");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(printable_text_is_kept),
        cmocka_unit_test(other_bytes_are_escaped),
        cmocka_unit_test(long_text_is_cut_between_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
