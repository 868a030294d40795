#include "sample.h"

#include "batch/layout.h"

enum { MAX_HEAPS = 90 };

/* What stands around the numbers of a file that has a query per line. */
enum frame { NO_FRAME, HEADER, ROW_LABELS, TEXT_COLUMNS, REVERSED_COLUMNS };

struct author {
    struct sample *sample;
    const struct oracle *oracle;
    struct random random;
    struct layout layout;
    const char *separator, *line_end; /* NULL for a mix of line ends */
    enum frame frame;
    uint64_t untidy_one_in, quoted_one_in, plus_one_in, float_one_in;
    uint64_t max_ndigits, max_heaps;
    uint64_t numbers_to_fault, fault_offset;
    uint64_t nwins;
    bool in_first_query;
};

#define ANY_OF(author, list) (list)[pick(&(author)->random, 0, COUNT_OF(list) - 1)]

static const char *const line_ends[] = {"\n", "\r\n", "\r"};

static void put(struct author *author, const char *text)
{
    buffer_append(&author->sample->input, text, strlen(text));
}

static bool untidy(struct author *author)
{
    return one_in(&author->random, author->untidy_one_in);
}

static bool is_separated_by(const struct author *author, char separator)
{
    return *author->separator == separator;
}

static void put_line_end(struct author *author)
{
    static const char *const extras[] = {
        "",          " ",
        "# 1 2 3 4", "# caf\xe9, 7",
        "\"\"",      "  # \xe8\x80\x81 123456789012345678901234567890 5 6 7 8 9"};
    static const char *const empty_rows[] = {" \t ", ",,,", ";", "\"\",\"\""};
    for (uint64_t n = !author->frame && untidy(author) ? pick(&author->random, 1, 3) : 0; n > 0;
         n--)
        put(author, author->separator);
    put(author, !author->frame && untidy(author) ? " # 1, 2" : "");
    put(author, author->line_end ? author->line_end : ANY_OF(author, line_ends));
    while (untidy(author)) {
        bool is_empty_row = !author->frame && one_in(&author->random, 3);
        put(author, is_empty_row ? ANY_OF(author, empty_rows) : ANY_OF(author, extras));
        put(author, author->line_end ? author->line_end : ANY_OF(author, line_ends));
    }
}

static void put_gap(struct author *author, bool may_break)
{
    static const char *const blanks[] = {" ", "\t ", " \xc2\xa0", " \xe3\x80\x80"};
    if (may_break && !author->in_first_query && one_in(&author->random, 5)) {
        put_line_end(author);
        return;
    }
    put(author, untidy(author) ? " " : "");
    bool is_wide = !author->frame && is_separated_by(author, ',') && untidy(author);
    put(author, is_wide ? "\xef\xbc\x8c " : author->separator);
    put(author, !untidy(author) ? "" : author->frame ? " " : ANY_OF(author, blanks));
}

static void put_fault(struct author *author)
{
    static const char *const faults[] = {"x", ".5", "e", "-", "\x01", "\xff", "\x1a ", ":", "/"};
    if (author->numbers_to_fault-- != 0)
        return;
    author->fault_offset = author->sample->input.nbytes;
    put(author, ANY_OF(author, faults));
}

static void put_float(struct author *author, const char *digits)
{
    int exponent = (int)strlen(digits) - 1;
    struct buffer *input = &author->sample->input;
    if (one_in(&author->random, 2))
        buffer_printf(input, "%s.%0*d", digits, one_in(&author->random, 4) ? 2 : 1, 0);
    else
        buffer_printf(input, "%c.%s%0*de+%02d", *digits, digits + 1, 18 - exponent, 0, exponent);
}

static void put_digits(struct author *author, const char *digits)
{
    bool quoted = one_in(&author->random, author->quoted_one_in);
    put(author, quoted ? "\"" : "");
    put(author, one_in(&author->random, author->plus_one_in) ? "+" : "");
    if (author->numbers_to_fault != 0 && strlen(digits) < 16 &&
        one_in(&author->random, author->float_one_in)) {
        put_float(author, digits);
    } else {
        for (uint64_t zeros = untidy(author) ? pick(&author->random, 1, 90) : 0; zeros > 0; zeros--)
            put(author, "0");
        put(author, digits);
    }
    put_fault(author);
    put(author, quoted ? "\"" : "");
}

static void put_count(struct author *author, uint64_t count)
{
    char digits[24];
    snprintf(digits, sizeof digits, "%" PRIu64, count);
    put_digits(author, digits);
}

static void put_number(struct author *author, mpz_t number)
{
    static const char *const near_2_to_64[] = {"18446744073709551615", "18446744073709551616",
                                               "9223372036854775808", "18439999999999999999"};
    size_t ndigits = pick(&author->random, 1, author->max_ndigits);
    char *digits = allocate(ndigits + 24, 1);
    for (size_t i = 0; i < ndigits; i++)
        digits[i] = (char)pick(&author->random, '0', '9');
    if (author->max_ndigits > 20 && one_in(&author->random, 20))
        snprintf(digits, 24, "%s", ANY_OF(author, near_2_to_64));
    mpz_init_set_str(number, digits, 10);
    put_digits(author, digits);
    free(digits);
}

static void put_text_cell(struct author *author)
{
    static const char *const texts[] = {
        "x", "7", "-1.5", "caf\xe9", "a\"b", "\"\"", "\"1, 2;\t\"\"3\"\"\"", "\"#\""};
    put(author, author->in_first_query ? "q" : ANY_OF(author, texts));
}

static size_t count_columns(const struct author *author)
{
    return author->oracle->width ? author->oracle->width : author->max_heaps;
}

static size_t choose_count(struct author *author)
{
    enum query_end end = author->layout.end;
    bool is_full = author->frame >= TEXT_COLUMNS || (author->frame && author->in_first_query);
    if (author->oracle->width || is_full)
        return count_columns(author);
    if (end == END_BY_WIDTH)
        return 1;
    return pick(&author->random, author->in_first_query ? 2 : end == END_BY_LINE,
                author->max_heaps);
}

static void put_query(struct author *author)
{
    enum query_end end = author->layout.end;
    size_t count = choose_count(author);
    if (end == END_BY_COUNT)
        put_count(author, count);
    if (author->frame >= ROW_LABELS)
        put_text_cell(author);

    mpz_t numbers[MAX_HEAPS];
    for (size_t i = 0; i < count; i++) {
        if (i > 0 || end == END_BY_COUNT || author->frame >= ROW_LABELS)
            put_gap(author, end != END_BY_LINE);
        put_number(author, numbers[author->frame == REVERSED_COLUMNS ? count - 1 - i : i]);
    }
    for (size_t i = count; author->frame && i < count_columns(author); i++)
        put(author, author->separator);
    if (author->frame >= TEXT_COLUMNS) {
        put_gap(author, false);
        put_text_cell(author);
    }
    if (!author->fault_offset)
        author->nwins += oracle_answer(author->oracle, author->sample->settings.print, numbers,
                                       count, &author->sample->answers) != 0;
    for (size_t i = 0; i < count; i++)
        mpz_clear(numbers[i]);
    author->in_first_query = false;
}

static void put_header(struct author *author)
{
    put(author, author->frame == ROW_LABELS ? "\"\"" : author->frame > ROW_LABELS ? "name" : "");
    for (size_t i = 1; i <= count_columns(author); i++)
        buffer_printf(&author->sample->input, "%sh%zu",
                      i > 1 || author->frame >= ROW_LABELS ? author->separator : "", i);
    if (author->frame >= TEXT_COLUMNS)
        buffer_printf(&author->sample->input, "%s\"r\xe9sum\xe9\"", author->separator);
    put(author, "\n");
}

/* Its first numbers are common, so that many queries begin like it. */
static void put_last_query(struct author *author)
{
    struct until *until = &author->sample->settings.until;
    size_t count = author->oracle->width ? smaller(author->oracle->width, 3) : 3;
    for (until->count = 0; until->count < count; until->count++) {
        until->numbers[until->count] =
            until->count + 1 < count ? 2 - until->count : 999999999999937;
        put(author, until->count ? author->separator : "\n");
        buffer_printf(&author->sample->input, "%" PRIu64, until->numbers[until->count]);
    }
    put(author, "\n# end\n");
}

static struct place place_of(const char *text, size_t offset)
{
    struct place place = {1, 1};
    for (size_t i = strncmp(text, "\xef\xbb\xbf", 3) ? 0 : 3; i < offset; i++) {
        if (text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n'))
            place = (struct place){place.line + 1, 1};
        else
            place.column++;
    }
    return place;
}

static void choose_style(struct author *author)
{
    static const char *const separators[] = {" ", " ", "\t", ",", ";", ", "};
    static const uint64_t untidiness[] = {3, 60, 1000000, 1000000};
    static const uint64_t lengths[] = {1, 2, 4, 8, 9, 18, 25, 70, 300, 1200};
    struct random *random = &author->random;
    struct settings *settings = &author->sample->settings;
    settings->print = (enum print)pick(random, PRINT_OUTCOME, PRINT_COUNT);
    settings->layout = (enum layout_kind)pick(
        random, LAYOUT_LINES, author->oracle->width ? LAYOUT_T_FLOW : LAYOUT_T_COUNTED);
    author->layout = layout_of(settings->layout);
    if (author->oracle->width > 1 && author->layout.end == END_BY_LINE && one_in(random, 2))
        settings->layout = LAYOUT_AUTO;

    bool lone_numbers = author->oracle->width == 1 ||
                        (!author->oracle->width && author->layout.end == END_BY_WIDTH);
    author->separator = lone_numbers ? " " : ANY_OF(author, separators);
    author->line_end = one_in(random, 4) ? NULL : ANY_OF(author, line_ends);
    author->untidy_one_in = ANY_OF(author, untidiness);
    author->max_ndigits = smaller(ANY_OF(author, lengths), author->oracle->max_ndigits);
    author->max_heaps = one_in(random, 3) ? MAX_HEAPS : 4;
    author->quoted_one_in = one_in(random, 8) ? 1 : author->untidy_one_in;
    author->plus_one_in = one_in(random, 8) ? 1 : author->untidy_one_in;
    author->float_one_in = one_in(random, 8) ? 1 : author->untidy_one_in;
}

static void choose_frame(struct author *author)
{
    char *columns = author->sample->settings.columns;
    bool by_line = author->layout.end == END_BY_LINE;
    if (by_line && one_in(&author->random, 3))
        author->frame = (enum frame)pick(&author->random, HEADER, REVERSED_COLUMNS);
    if (author->frame == TEXT_COLUMNS)
        sprintf(columns, "%s..%zu", one_in(&author->random, 2) ? "2" : "h1",
                count_columns(author) + 1);
    if (author->frame == REVERSED_COLUMNS)
        author->max_heaps = 4;
    for (size_t i = count_columns(author); author->frame == REVERSED_COLUMNS && i > 0; i--)
        columns += sprintf(columns, "h%zu%s", i, i > 1 ? "," : "");
    bool cells_are_fixed = author->frame || (by_line && author->oracle->width > 1);
    if (is_separated_by(author, ',') && !cells_are_fixed)
        author->float_one_in = UINT32_MAX;
}

static void put_file(struct author *author, uint64_t nqueries)
{
    put(author, untidy(author) ? "\xef\xbb\xbf" : "");
    put(author, untidy(author) ? "Round two\n\xdc"
                                 "bung\n"
                               : "");
    if (author->frame)
        put_header(author);
    if (author->layout.has_total) {
        /* Without its T, such a file has a row that lacks the picked cells. */
        author->numbers_to_fault += author->frame && author->numbers_to_fault == 0;
        put_count(author, nqueries);
        put_line_end(author);
    }
    for (uint64_t i = 0; i < nqueries; i++) {
        put_query(author);
        if (author->layout.end != END_BY_LINE && one_in(&author->random, 4))
            put_gap(author, false);
        else if (i + 1 < nqueries || !one_in(&author->random, 3))
            put_line_end(author);
    }
    if (!author->frame && one_in(&author->random, 5))
        put_last_query(author);
    put(author, untidy(author) ? "\x1a" : "");
}

void sample_make(struct sample *sample, const struct oracle *oracle, uint64_t seed)
{
    *sample = (struct sample){.settings = settings_default()};
    sample->settings.until.is_eof = true; /* the last query may be empty */
    struct author author = {.sample = sample,
                            .oracle = oracle,
                            .random = random_branch((struct random){1}, seed),
                            .in_first_query = true};
    choose_style(&author);
    choose_frame(&author);
    uint64_t query_nbytes =
        (oracle->width ? oracle->width : author.max_heaps) * (author.max_ndigits + 1);
    uint64_t nqueries = pick(&author.random, 1, 4 + 24000 / query_nbytes);
    author.numbers_to_fault =
        one_in(&author.random, 3) ? pick(&author.random, 0, 3 * nqueries) : UINT64_MAX;
    put_file(&author, nqueries);

    buffer_printf(&sample->input, "%s", "");
    buffer_printf(&sample->answers, "%s", "");
    if (author.fault_offset)
        sample->fault = place_of(sample->input.bytes, author.fault_offset);
    else if (sample->settings.print == PRINT_COUNT)
        buffer_printf(&sample->answers,
                      "queries: %" PRIu64 "\nwins: %" PRIu64 "\nlosses: %" PRIu64 "\n", nqueries,
                      author.nwins, nqueries - author.nwins);
}

void sample_free(struct sample *sample)
{
    buffer_free(&sample->input);
    buffer_free(&sample->answers);
}
