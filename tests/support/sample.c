#include "sample.h"

#include "batch/layout.h"

enum { MAX_HEAPS = 90 };

struct author {
    struct sample *sample;
    const struct oracle *oracle;
    struct random random;
    struct layout layout;
    const char *separator, *line_end; /* NULL for a mix of line ends */
    uint64_t untidy_one_in, max_ndigits, max_heaps;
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

static void put_line_end(struct author *author)
{
    static const char *const extras[] = {
        "",
        " \t ",
        ",,,",
        ";",
        "# 1 2 3 4",
        "\"\",\"\"",
        "  #\xe8\x80\x81 123456789012345678901234567890 5 6 7 8 9"};
    if (untidy(author))
        put(author, author->separator);
    put(author, author->line_end ? author->line_end : ANY_OF(author, line_ends));
    if (untidy(author)) {
        put(author, ANY_OF(author, extras));
        put_line_end(author);
    }
}

static void put_gap(struct author *author, bool may_break)
{
    if (may_break && !author->in_first_query && one_in(&author->random, 5)) {
        put_line_end(author);
        return;
    }
    put(author, untidy(author) ? " " : "");
    put(author, author->separator);
    put(author, untidy(author) ? "\t " : "");
}

static void put_fault(struct author *author)
{
    static const char *const faults[] = {"x",    ".5",       "e9",    "-", "\x01",
                                         "\xff", "\xc2\xa0", "\x1a ", ":", "/"};
    if (author->numbers_to_fault-- != 0)
        return;
    author->fault_offset = author->sample->input.nbytes;
    put(author, ANY_OF(author, faults));
}

static void put_digits(struct author *author, const char *digits)
{
    bool quoted = untidy(author);
    put(author, quoted ? "\"" : "");
    put(author, untidy(author) ? "+" : "");
    for (uint64_t zeros = untidy(author) ? pick(&author->random, 1, 90) : 0; zeros > 0; zeros--)
        put(author, "0");
    put(author, digits);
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

static void put_query(struct author *author)
{
    enum query_end end = author->layout.end;
    size_t count = author->oracle->width;
    if (count == 0 && end == END_BY_WIDTH)
        count = 1;
    else if (count == 0)
        count = pick(&author->random, author->in_first_query ? 2 : end == END_BY_LINE,
                     author->max_heaps);
    if (end == END_BY_COUNT)
        put_count(author, count);

    mpz_t numbers[MAX_HEAPS];
    for (size_t i = 0; i < count; i++) {
        if (i > 0 || end == END_BY_COUNT)
            put_gap(author, end != END_BY_LINE);
        put_number(author, numbers[i]);
    }
    if (!author->fault_offset)
        author->nwins += oracle_answer(author->oracle, author->sample->settings.print, numbers,
                                       count, &author->sample->answers) != 0;
    for (size_t i = 0; i < count; i++)
        mpz_clear(numbers[i]);
    author->in_first_query = false;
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
}

static void put_file(struct author *author, uint64_t nqueries)
{
    put(author, untidy(author) ? "\xef\xbb\xbf" : "");
    put(author, untidy(author) ? "Round 2\n\"a\",\"b\"\n" : "");
    if (author->layout.has_total) {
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
    put(author, untidy(author) ? "\x1a" : "");
}

void sample_make(struct sample *sample, const struct oracle *oracle, uint64_t seed)
{
    *sample = (struct sample){.settings = settings_default()};
    struct author author = {.sample = sample,
                            .oracle = oracle,
                            .random = random_branch((struct random){1}, seed),
                            .in_first_query = true};
    choose_style(&author);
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
