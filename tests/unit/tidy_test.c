/* Whatever a kernel tidies, the lexer must read as the same numbers on the same lines. */
#include "kernels/kernel.h"
#include "test.h"
#include "text/lex/lexer.h"

enum { TEXT_NBYTES = 2000 };

static const char *any_of(struct random *random, const char *const *texts, size_t count)
{
    return texts[pick(random, 0, count - 1)];
}

static void put_rows(struct random *random, const struct untidy_text *form, struct buffer *text)
{
    static const char *const ends[] = {"\n", "\r\n", "\r", " \n", "\n\n", "\n# 1,\"2.5 #\xe9\n"};
    bool has_floats = one_in(random, 2);
    for (uint64_t nrows = pick(random, 1, 9); nrows > 0; nrows--) {
        for (uint64_t ncells = pick(random, 2, 5); ncells > 0; ncells--) {
            const char *quote = one_in(random, 3) ? "\"" : "";
            uint64_t number = pick(random, 0, one_in(random, 9) ? 999999999999999 : 2000);
            buffer_printf(text, "%s%s%s%" PRIu64 "%s%s%.*s", one_in(random, 4) ? " " : "", quote,
                          one_in(random, 4) ? "+" : "", number,
                          has_floats && one_in(random, 2) ? ".0" : "", quote, ncells > 1,
                          &form->separator);
        }
        buffer_printf(text, "%s%s", form->has_late_comments && one_in(random, 9) ? " # 5" : "",
                      any_of(random, ends, COUNT_OF(ends) - form->has_labels));
    }
}

/* Spells out the tokens, and counts the lines. False for an error. */
static bool lex(struct lexer lexer, const char *at, size_t nbytes, struct buffer *tokens,
                uint64_t *nbreaks)
{
    grundy_error error;
    struct token token = {0};
    for (const char *end = at + nbytes; at < end && token.kind != TOKEN_ERROR;)
        if (lexer_next(&lexer, &at, end, &token, &error) != TOKEN_NONE)
            buffer_printf(tokens, "%" PRId64 " ",
                          token.kind == TOKEN_NUMBER ? (int64_t)token.number : -1);
    *nbreaks = lexer.line - 1;
    return token.kind != TOKEN_ERROR && lexer_expects_number(&lexer);
}

static struct lexer lexer_for(const struct untidy_text *form, bool has_floats)
{
    struct lexer lexer;
    lexer_init(&lexer, ISA_SCALAR,
               (struct syntax){.as_scanf = !form->has_late_comments && !has_floats});
    lexer.shape.is_fixed = true;
    lexer.separator = form->separator;
    if (form->has_labels)
        lexer.shape.chosen = (struct chosen_columns){.ranges = {{1, UINT64_MAX}}, .count = 1};
    return lexer;
}

static size_t count_lines(const char *tokens)
{
    size_t count = 0;
    for (; (tokens = strchr(tokens, '-')); tokens++)
        count++;
    return count;
}

/* False if a row has lost all its numbers, for which the tidied text is declined. */
static bool reads_alike(struct lexer lexer, const char *text, const char *out, size_t nbytes,
                        struct tidy_counts counts)
{
    struct buffer wanted = {0};
    struct buffer got = {0};
    uint64_t nbreaks = 0;
    buffer_printf(&wanted, "%s", "");
    buffer_printf(&got, "%s", "");
    assert_true(lex(lexer_for(&(struct untidy_text){.separator = ' '}, false), out, nbytes, &got,
                    &nbreaks));
    bool plain = !counts.nrows || counts.nrows == count_lines(got.bytes);
    require(!plain || (lex(lexer, text, nbytes, &wanted, &nbreaks) &&
                       !strcmp(got.bytes, wanted.bytes) && counts.nbreaks == nbreaks),
            "misread: %s\n", text);
    buffer_free(&wanted);
    buffer_free(&got);
    return plain;
}

static bool tidies_as_lexed(const struct kernel *kernel, struct untidy_text text)
{
    static char out[TEXT_NBYTES + KERNEL_SLACK];
    struct tidy_counts counts;
    /* Under row labels, a comment may be a row, so no kernel is given one. */
    return !(text.has_labels && memchr(text.bytes, '#', text.nbytes)) &&
           kernel->tidy(text, out, &counts) &&
           reads_alike(lexer_for(&text, counts.has_floats), text.bytes, out, text.nbytes, counts);
}

static void change_a_byte(struct random *random, char *bytes, size_t nbytes)
{
    static const char likely[] = "\"\"++##%{  ,;\t\r\n590aeN..-\x1a";
    bytes[pick(random, 0, nbytes - 2)] =
        (char)(one_in(random, 9) ? (char)pick(random, 1, 255)
                                 : likely[pick(random, 0, sizeof likely - 2)]);
}

static void try_rows(const struct kernel *kernel)
{
    struct random random = {7};
    struct buffer text = {0};
    assert_non_null(buffer_reserve(&text, TEXT_NBYTES));
    for (int round = 0; round < 20000; round++, text.nbytes = 0) {
        struct untidy_text form = {.separator = " ,;\t"[pick(&random, 0, 3)],
                                   .starts_line = true,
                                   .has_labels = one_in(&random, 3)};
        form.has_late_comments = !form.has_labels;
        put_rows(&random, &form, &text);
        form.bytes = text.bytes;
        form.nbytes = text.nbytes;
        require(tidies_as_lexed(kernel, form), "declined: %s\n", text.bytes);
        for (int nchanges = 0; nchanges < 3; nchanges++) {
            change_a_byte(&random, text.bytes, text.nbytes);
            tidies_as_lexed(kernel, form);
        }
    }
    buffer_free(&text);
}

static void put_table(struct random *random, const struct table_text *form, uint64_t ncells,
                      struct buffer *text)
{
    static const char *const words[] = {"",     "x",          "game 12",          "\"a,b;c\"",
                                        "\"\"", "\"a\"\"b\"", "caf\xc3\xa9 no#1", "-5.5"};
    static const char *const ends[] = {"\n", "\r\n", "\r", "\n\n"};
    for (uint64_t nrows = pick(random, 1, 9); nrows > 0; nrows--) {
        for (uint64_t cell = 0; cell < ncells; cell++) {
            buffer_printf(text, "%.*s", cell > 0, &form->separator);
            const char *quote = one_in(random, 3) ? "\"" : "";
            if (cell >= form->kept.low && cell <= form->kept.high)
                buffer_printf(text, "%s%" PRIu64 "%s", quote, pick(random, 0, 2000), quote);
            else
                buffer_printf(text, "%s", any_of(random, words, COUNT_OF(words)));
        }
        buffer_printf(text, "%s", any_of(random, ends, COUNT_OF(ends)));
    }
}

static bool blanks_as_lexed(const struct kernel *kernel, struct table_text text)
{
    static char out[TEXT_NBYTES + KERNEL_SLACK];
    uint64_t nrows = kernel->blank_columns(text, out);
    struct untidy_text blanked = {out, text.nbytes, text.separator, .starts_line = true};
    struct tidy_counts counts;
    if (!nrows || !kernel->tidy(blanked, out, &counts))
        return false;
    counts.nrows = nrows;
    struct lexer lexer = lexer_for(&blanked, true);
    lexer.shape.chosen = (struct chosen_columns){.ranges = {text.kept}, .count = 1};
    lexer.shape.ncells = text.has_no_more_cells ? text.ncells : 0;
    return reads_alike(lexer, text.bytes, out, text.nbytes, counts);
}

static void try_tables(const struct kernel *kernel)
{
    struct random random = {8};
    struct buffer text = {0};
    assert_non_null(buffer_reserve(&text, TEXT_NBYTES));
    for (int round = 0; round < 20000; round++, text.nbytes = 0) {
        uint64_t ncells = pick(&random, 2, 9);
        struct table_text form = {.separator = ",;\t"[pick(&random, 0, 2)],
                                  .kept.low = pick(&random, 0, ncells - 1),
                                  .has_no_more_cells = one_in(&random, 2)};
        form.kept.high = pick(&random, form.kept.low, ncells - 1);
        form.ncells = form.has_no_more_cells ? ncells : form.kept.high + 1;
        put_table(&random, &form, ncells, &text);
        form.bytes = text.bytes;
        form.nbytes = text.nbytes;
        require(blanks_as_lexed(kernel, form), "declined: %s\n", text.bytes);
        for (int nchanges = 0; nchanges < 3; nchanges++) {
            change_a_byte(&random, text.bytes, text.nbytes);
            blanks_as_lexed(kernel, form);
        }
    }
    buffer_free(&text);
}

static void with_each_kernel(void (*try)(const struct kernel *kernel))
{
    bool has_one = false;
    for (enum isa isa = 0; isa_names[isa]; isa++)
        if (machine_has(isa) && kernel_for(isa)->tidy) {
            try(kernel_for(isa));
            has_one = true;
        }
    if (!has_one)
        skip();
}

TEST(tidying_agrees_with_the_lexer)
{
    with_each_kernel(try_rows);
}

TEST(blanking_columns_agrees_with_the_lexer)
{
    with_each_kernel(try_tables);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(tidying_agrees_with_the_lexer),
                                       cmocka_unit_test(blanking_columns_agrees_with_the_lexer)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
