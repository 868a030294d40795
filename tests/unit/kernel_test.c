#include "kernels/kernel.h"
#include "kernels/wand.h"
#include "oracle.h"

static enum isa isa_of(void **state)
{
    return *(const enum isa *)*state;
}

static void folds_match_gmp(void **state)
{
    static const uint32_t moduli[] = {1, 2, 6, 7, 1000, 8265820, 1999999973, (1U << 31) - 1};
    const struct kernel *kernel = kernel_for(isa_of(state));
    struct random random = {1};
    char digits[1200] = "";
    mpz_t number;
    mpz_init(number);
    for (size_t ndigits = 1; ndigits < sizeof digits; ndigits++) {
        for (size_t i = 0; i < ndigits; i++)
            digits[i] = (char)pick(&random, ndigits % 3 ? '0' : '9', '9');
        mpz_set_str(number, digits, 10);
        for (size_t m = 0; m < COUNT_OF(moduli); m++) {
            struct fold fold = {0};
            fold_set(&fold, moduli[m]);
            size_t cut = pick(&random, 0, ndigits);
            uint64_t front = kernel->fold_digits(&fold, 0, digits, cut);
            uint64_t back = kernel->fold_digits(&fold, 0, digits + cut, ndigits - cut);
            uint64_t expected = mpz_fdiv_ui(number, moduli[m]);
            assert_int_equal(kernel->fold_digits(&fold, front, digits + cut, ndigits - cut),
                             expected);
            assert_int_equal(fold_join(&fold, front, back, ndigits - cut), expected);
        }
    }
    mpz_clear(number);
}

static void long_numbers_are_folded_by_rows_if_the_modulus_is_small(void **state)
{
    enum { MOST = MAX_SMALL_MODULUS, NDIGITS = 3 * FOLD_MAX_ROWS * FOLD_ROW_NDIGITS };
    static const uint32_t moduli[] = {7, 9973, MOST - 19, MOST - 1, MOST, MOST + 1, 2 * MOST - 15};
    const struct kernel *kernel = kernel_for(isa_of(state));
    struct random random = {2};
    char digits[NDIGITS + 1] = "";
    mpz_t number;
    mpz_init(number);
    for (size_t ndigits = 1000; ndigits <= NDIGITS; ndigits += pick(&random, 1, 600)) {
        for (size_t i = 0; i < ndigits; i++)
            digits[i] = (char)pick(&random, ndigits % 3 ? '0' : '9', '9');
        mpz_set_str(number, digits, 10);
        for (size_t m = 0; m < COUNT_OF(moduli); m++) {
            struct fold fold = {0};
            fold_set(&fold, moduli[m]);
            uint64_t expected = mpz_fdiv_ui(number, moduli[m]);
            assert_int_equal(kernel->fold_digits(&fold, 0, digits, ndigits), expected);
        }
    }
    mpz_clear(number);

    /* Without their weights, rows count for nothing. That shows who takes them. */
    memset(digits, '1', FOLD_ROW_NDIGITS);
    for (uint32_t modulus = MOST; modulus <= MOST + 1; modulus++) {
        struct fold fold = {0};
        fold_set(&fold, modulus);
        memset(fold.row_weights, 0, sizeof fold.row_weights);
        assert_int_equal(kernel->fold_digits(&fold, 0, digits, FOLD_ROW_NDIGITS) == 0,
                         modulus == MOST && isa_of(state) != ISA_SCALAR);
    }
}

static void spans_of_digits_end_at_any_other_byte(void **state)
{
    const struct kernel *kernel = kernel_for(isa_of(state));
    char text[3 * 64 + 5];
    for (size_t at = 0; at < sizeof text; at++) {
        for (int byte = 0; byte < 256; byte++) {
            memset(text, '0' + (int)(at % 10), sizeof text);
            text[at] = (char)byte;
            bool goes_on = is_digit(text[at]);
            assert_int_equal(kernel->span_digits(text, sizeof text), goes_on ? sizeof text : at);
            assert_int_equal(kernel->span_digits_back(text + sizeof text, sizeof text),
                             goes_on ? sizeof text : sizeof text - at - 1);
        }
    }
}

/* What the kernels make of a text. Its arrays have just the promised room, for the sanitizers. */
struct reading_of_text {
    bool scans, fuses, was_narrow;
    struct strip strip;
    struct outcomes lines;
};

static struct reading_of_text read_text(enum isa isa, struct plain_text text, uint32_t modulus)
{
    char *copy = allocate(KERNEL_LOOKBEHIND + text.nbytes - 1, 1);
    text.bytes = memcpy(copy + KERNEL_LOOKBEHIND, text.bytes, text.nbytes);
    size_t capacity = strip_capacity(text.nbytes) - 1;
    struct reading_of_text got = {.strip = {.numbers = allocate(capacity, sizeof(uint64_t)),
                                            .line_ends = allocate(capacity, sizeof(uint32_t))},
                                  .lines.wins = allocate(text.nbytes / 8 + KERNEL_SLACK - 1, 1)};
    struct fold fold = {0};
    fold_set(&fold, modulus);
    fused_fn *fused = wand_kernel_for(isa);
    got.strip.may_be_narrow = modulus % 2;
    got.scans = kernel_for(isa)->scan(text, &fold, &got.strip);
    got.was_narrow = got.scans && got.strip.is_narrow;
    assert_true(got.strip.may_be_narrow || !got.was_narrow);
    if (got.was_narrow)
        kernel_for(isa)->widen(got.strip.numbers, (void *)got.strip.numbers, got.strip.count);
    got.fuses = fused && fused(text, &got.lines);
    free(copy);
    return got;
}

static void free_reading(struct reading_of_text *reading)
{
    free(reading->strip.numbers);
    free(reading->strip.line_ends);
    free(reading->lines.wins);
}

/* How many of the instruction set's two kernels take the text. */
static int count_takers(enum isa isa, const char *bytes, size_t nbytes, char separator)
{
    struct reading_of_text got = read_text(isa, (struct plain_text){bytes, nbytes, separator}, 6);
    free_reading(&got);
    return got.scans + got.fuses;
}

static int count_kernels(enum isa isa)
{
    return wand_kernel_for(isa) ? 2 : 1;
}

static void every_byte_is_validated(void **state)
{
    enum isa isa = isa_of(state);
    for (int ndigits = 3; ndigits < 400; ndigits *= 100) {
        char bytes[500];
        size_t nbytes =
            (size_t)sprintf(bytes, "1 22 333 4\r\n5 6 7 %0*d\n%s%s", ndigits, 8,
                            "9 10 11 12\n13 14 15 16\n17 18 19 20\n21 22 23 24\n", "25 26 27 28\n");
        assert_int_equal(count_takers(isa, bytes, nbytes, ' '), count_kernels(isa));
        for (size_t i = 1; i < nbytes - 1; i++) {
            char good = bytes[i];
            for (int byte = 0; byte < 256; byte++) {
                bytes[i] = (char)byte;
                if (byte == 0 || !strchr("0123456789 \t\r\n", byte))
                    require(!count_takers(isa, bytes, nbytes, ' '), "byte %d at %zu\n", byte, i);
            }
            bytes[i] = good;
        }
    }
}

static void a_separator_must_follow_a_number(void **state)
{
    /* Each S is the separator. All but the first are to be declined, wherever a block ends. */
    static const char *const rows[] = {"1S2S3S4\n",  "1SS2S3S4\n",  "S1S2S3S4\n",  "1 2S3S4\n",
                                       "1 S2S3S4\n", "1S S2S3S4\n", "1S2S3S4\nS\n"};
    enum isa isa = isa_of(state);
    for (const char *separator = ",;\t"; *separator; separator++)
        for (size_t row = 0; row < COUNT_OF(rows); row++)
            for (int shift = 1; shift <= 70; shift++) {
                char bytes[100];
                size_t nbytes = (size_t)sprintf(bytes, "%0*dS6S7S8\n%s", shift, 5, rows[row]);
                for (char *mark = bytes; (mark = strchr(mark, 'S'));)
                    *mark = *separator;
                require(count_takers(isa, bytes, nbytes, *separator) ==
                            (row == 0 ? count_kernels(isa) : 0),
                        "%s\n", bytes);
            }
}

static size_t put_number(char *out, struct random *random, size_t most_digits)
{
    static const char *const limits[] = {"18446744073709551615", "18446744073709551616",
                                         "18439999999999999999", "18450000000000000000",
                                         "0000000000000000000000000000000000000017"};
    if (most_digits >= 20 && one_in(random, 20))
        return (size_t)sprintf(out, "%s", limits[pick(random, 0, COUNT_OF(limits) - 1)]);
    size_t ndigits = pick(random, 1, one_in(random, 2000) ? 30 : most_digits);
    for (size_t i = 0; i < ndigits; i++)
        out[i] = (char)pick(random, '0', '9');
    return ndigits;
}

/* Lines of four numbers; or, if it is untidy, with any blanks, breaks and separators among them. */
static size_t make_text(char *out, struct random *random, char separator, bool is_tidy)
{
    static const size_t lengths[] = {1, 2, 3, 4, 5, 7, 8, 18, 21, 100, 170, 700};
    static const char *const breaks[] = {"\n", "\r\n", "\r", "\n\n", "\n\r\n\r"};
    size_t most_digits = lengths[pick(random, 0, COUNT_OF(lengths) - 1)];
    size_t least_nbytes = pick(random, 1, one_in(random, 4) ? STRIP_NBYTES - 3000 : 300);
    size_t nbreak_kinds = pick(random, 1, COUNT_OF(breaks));
    uint64_t line_length = is_tidy ? 4 : pick(random, 1, 60);
    size_t nbytes = 0;
    for (size_t count = 1; nbytes < least_nbytes || count % 4 != 1; count++) {
        nbytes += put_number(out + nbytes, random, most_digits);
        if (count % line_length == 0)
            nbytes +=
                (size_t)sprintf(out + nbytes, "%s", breaks[pick(random, 1, nbreak_kinds) - 1]);
        else
            out[nbytes++] = separator;
        while (!is_tidy && one_in(random, 9))
            out[nbytes++] = (char)(one_in(random, 300) ? separator : "   \r\n"[pick(random, 0, 4)]);
    }
    return nbytes;
}

static void assert_same_strips(const struct strip *got, const struct strip *expected)
{
    assert_int_equal(got->count, expected->count);
    assert_int_equal(got->nlines, expected->nlines);
    assert_int_equal(got->nbreaks, expected->nbreaks);
    assert_memory_equal(got->numbers, expected->numbers, got->count * sizeof *got->numbers);
    assert_memory_equal(got->line_ends, expected->line_ends, got->nlines * sizeof *got->line_ends);
}

static void texts_read_as_in_the_scalar_kernel(void **state)
{
    static char bytes[STRIP_NBYTES];
    enum isa isa = isa_of(state);
    struct random random = {3};
    int nnarrow = 0;
    for (int i = 0; i < 3000; i++) {
        char separator = " ,;\t"[pick(&random, 0, 3)];
        bool is_tidy = i % 2;
        struct plain_text text = {bytes, make_text(bytes, &random, separator, is_tidy), separator};
        uint32_t modulus = one_in(&random, 5) ? 0 : (uint32_t)pick(&random, 1, INT32_MAX);
        struct reading_of_text expected = read_text(ISA_SCALAR, text, modulus);
        struct reading_of_text got = read_text(isa, text, modulus);
        assert_int_equal(got.scans, expected.scans);
        if (got.scans)
            assert_same_strips(&got.strip, &expected.strip);
        assert_true(got.fuses ? expected.fuses : !is_tidy || !wand_kernel_for(isa));
        if (got.fuses) {
            assert_int_equal(got.lines.count, expected.lines.count);
            assert_int_equal(got.lines.nbreaks, expected.lines.nbreaks);
            assert_memory_equal(got.lines.wins, expected.lines.wins, got.lines.count);
        }
        nnarrow += got.was_narrow;
        free_reading(&expected);
        free_reading(&got);
    }
    assert_true(nnarrow > 200);
}

/* Rarely, a line's end moves by one number, which leaves the counts of lines and numbers alone. */
static size_t make_even_lines(char *out, struct random *random, uint64_t *largest)
{
    static const uint64_t outliers[] = {100, 9999, 10000, UINT16_MAX, UINT16_MAX + 1};
    const char *line_end = one_in(random, 3) ? "\r\n" : "\n";
    uint64_t width = pick(random, 1, 9);
    uint64_t most = one_in(random, 2) ? 14 : 9999;
    uint64_t count = pick(random, 1, 400);
    uint64_t outlier_at = pick(random, 1, 2 * count);
    size_t nbytes = 0;
    for (uint64_t i = 1, end = width; i <= count; i++) {
        uint64_t number = i == outlier_at ? outliers[pick(random, 0, COUNT_OF(outliers) - 1)]
                                          : pick(random, 0, most);
        *largest = larger(*largest, number);
        nbytes +=
            (size_t)sprintf(out + nbytes, "%" PRIu64 "%s%s", number, one_in(random, 500) ? " " : "",
                            i >= end || i == count ? line_end : " ");
        if (i >= end)
            end = (end + width / 2) / width * width + width +
                  (one_in(random, 60) ? pick(random, 0, 2) - 1 : 0);
    }
    return nbytes;
}

static void even_lines_and_narrow_numbers_read_as_in_the_scalar_kernel(void **state)
{
    static char bytes[STRIP_NBYTES];
    struct random random = {5};
    for (int i = 0; i < 3000; i++) {
        uint64_t largest = 0;
        struct plain_text text = {bytes, make_even_lines(bytes, &random, &largest), ' '};
        struct reading_of_text expected = read_text(ISA_SCALAR, text, 7);
        struct reading_of_text got = read_text(isa_of(state), text, 7);
        assert_true(expected.scans && got.scans);
        assert_int_equal(got.was_narrow, largest <= UINT16_MAX);
        assert_same_strips(&got.strip, &expected.strip);
        free_reading(&expected);
        free_reading(&got);
    }
}

static struct narrow_table make_table(struct random *random, const uint16_t *values)
{
    struct narrow_table table = {.values = values,
                                 .value_nbytes = (unsigned)pick(random, 1, 2),
                                 .width = one_in(random, 3) ? 1 : (unsigned)pick(random, 2, 8)};
    uint64_t size = 1;
    for (unsigned i = 0; i < table.width; i++) {
        uint64_t most = larger(UINT16_MAX / larger(size, 1) >> pick(random, 0, 14), 1);
        uint64_t length = one_in(random, 4) ? most : pick(random, 1, most);
        uint64_t period = pick(random, 1, length);
        table.axes[i] =
            (struct narrow_axis){(uint16_t)(length - period), (uint16_t)period, (uint16_t)size};
        size *= length;
    }
    return table;
}

static uint64_t plain_value(const struct narrow_table *table, const uint16_t *component)
{
    uint64_t index = 0;
    for (unsigned i = 0; i < table->width; i++) {
        uint64_t number = component[i];
        struct narrow_axis axis = table->axes[i];
        if (number > axis.preperiod)
            number = axis.preperiod + (number - axis.preperiod) % axis.period;
        index += number * axis.stride;
    }
    return table->value_nbytes == 1 ? ((const uint8_t *)table->values)[index]
                                    : ((const uint16_t *)table->values)[index];
}

static void narrow_numbers_get_their_values(void **state)
{
    enum { MOST = 70 };
    static uint16_t entries[UINT16_MAX];
    const struct kernel *kernel = kernel_for(isa_of(state));
    struct random random = {6};
    for (size_t i = 0; i < COUNT_OF(entries); i++)
        entries[i] = (uint16_t)random_next(&random);
    for (int round = 0; round < 2000; round++) {
        struct narrow_table table = make_table(&random, entries);
        size_t count = pick(&random, 1, MOST);
        uint16_t numbers[MOST * NARROW_MAX_WIDTH + KERNEL_SLACK] = {0};
        for (size_t i = 0; i < count * table.width; i++)
            numbers[i] = (uint16_t)(one_in(&random, 9) ? UINT16_MAX - pick(&random, 0, 2)
                                                       : random_next(&random) >> (48 + i % 16));
        uint16_t values[MOST];
        uint64_t xors[MOST + 1] = {random_next(&random)};
        assert_true(kernel->narrow_values(&table, numbers, count, values));
        assert_true(table.width > 1 || kernel->narrow_xors(&table, numbers, count, xors));
        for (size_t i = 0; i < count; i++) {
            assert_int_equal(values[i], plain_value(&table, numbers + i * table.width));
            assert_true(table.width > 1 || (xors[i] ^ xors[i + 1]) == values[i]);
        }
    }
}

static void a_table_without_a_period_ends(void **state)
{
    static const uint8_t entries[] = {5, 6, 7};
    const struct narrow_table table = {entries, 1, 1, .nunfolded = COUNT_OF(entries)};
    const struct kernel *kernel = kernel_for(isa_of(state));
    for (size_t count = 1; count < 100; count++) {
        uint16_t heaps[100 + KERNEL_SLACK] = {0};
        uint64_t xors[100] = {0};
        heaps[count - 1] = 2;
        heaps[count] = 3;
        assert_true(kernel->narrow_xors(&table, heaps, count, xors));
        assert_int_equal(xors[count], count % 2 ? 7 : 5 ^ 7);
        assert_false(kernel->narrow_xors(&table, heaps, count + 1, xors));
    }
}

static void the_first_xor_is_found(void **state)
{
    const struct kernel *kernel = kernel_for(isa_of(state));
    struct random random = {4};
    uint16_t a[300];
    uint16_t b[COUNT_OF(a)];
    for (int round = 0; round < 3000; round++) {
        size_t count = pick(&random, 0, COUNT_OF(a));
        uint16_t value = (uint16_t)(pick(&random, 0, 255) << 4);
        size_t first = count;
        for (size_t i = count; i-- > 0;) {
            a[i] = (uint16_t)random_next(&random);
            b[i] = (uint16_t)(a[i] ^ pick(&random, 0, 255) << 4);
            first = (a[i] ^ b[i]) == value ? i : first;
        }
        assert_int_equal(kernel->find_xor(a, b, count, value), first);
    }
}

TEST(decimals_match_printf)
{
    struct random random = {2};
    for (int i = 0; i < 100000; i++) {
        uint64_t n = random_next(&random) >> (i % 64);
        if (i < 3 * DECIMAL_MAX_DIGITS)
            n = powers_of_ten[i / 3] + (uint64_t)(i % 3) - 1;
        char got[DECIMAL_MAX_DIGITS + 1];
        char expected[DECIMAL_MAX_DIGITS + 1];
        *decimal_put(got, n) = 0;
        snprintf(expected, sizeof expected, "%" PRIu64, n);
        assert_string_equal(got, expected);
        uint64_t divisor = (random_next(&random) >> (33 + i % 31)) + 1;
        assert_int_equal(remainder_by(divisor_of(divisor), n), n % divisor);
    }
}

/* Each test runs once for each kernel that the processor has, under that kernel's name. */
static void try_bounds(const struct kernel *kernel, struct random *random)
{
    int64_t high = (int64_t)(pick(random, 9, INT64_MAX - 1) >> pick(random, 0, 59)) | 8;
    int64_t low = (int64_t)(pick(random, 0, (uint64_t)high / 2) >> pick(random, 0, 63));
    char text[100 * 21 + 80] = "";
    struct strict_run run = {.at = text, .gap = ' ', .low = low, .high = high};
    const int64_t edges[] = {low - 1, low, high, high + 1};
    int64_t numbers[100];
    size_t ends[101] = {0};
    for (size_t i = 0; i < 100; i++) {
        numbers[i] = one_in(random, 50) ? edges[pick(random, 0, 3)]
                                        : (int64_t)pick(random, (uint64_t)low, (uint64_t)high);
        ends[i + 1] = ends[i] + (size_t)sprintf(text + ends[i], "%" PRId64 " ", numbers[i]);
    }
    uint64_t most = pick(random, 1, 120);
    uint64_t count = kernel->pass_within(&run, most);
    bool has[2] = {false, false};
    assert_true(count <= smaller(most, 100) && run.at == text + ends[count]);
    for (size_t i = 0; i < count; i++) {
        assert_in_range(numbers[i], low, high);
        has[0] |= numbers[i] == low;
        has[1] |= numbers[i] == high;
    }
    assert_true(has[0] == run.has_low && has[1] == run.has_high);
    bool has_reason = count == smaller(most, 100) || high > 99999999;
    for (size_t i = count; i < 100 && ends[i] < ends[count] + 64; i++)
        has_reason |= numbers[i] < low || numbers[i] > high;
    assert_true(has_reason);
}

static void only_numbers_within_the_bounds_are_passed(void **state)
{
    struct random random = {11};
    for (int i = 0; i < 5000; i++)
        try_bounds(kernel_for(isa_of(state)), &random);
}

int main(void)
{
    static const struct CMUnitTest kinds[] = {
        cmocka_unit_test(folds_match_gmp),
        cmocka_unit_test(long_numbers_are_folded_by_rows_if_the_modulus_is_small),
        cmocka_unit_test(spans_of_digits_end_at_any_other_byte),
        cmocka_unit_test(every_byte_is_validated),
        cmocka_unit_test(a_separator_must_follow_a_number),
        cmocka_unit_test(the_first_xor_is_found),
        /* The last five are not for the scalar kernel. */
        cmocka_unit_test(texts_read_as_in_the_scalar_kernel),
        cmocka_unit_test(even_lines_and_narrow_numbers_read_as_in_the_scalar_kernel),
        cmocka_unit_test(narrow_numbers_get_their_values),
        cmocka_unit_test(a_table_without_a_period_ends),
        cmocka_unit_test(only_numbers_within_the_bounds_are_passed),
    };
    static enum isa isas[ISA_COUNT];
    static char names[ISA_COUNT][COUNT_OF(kinds)][80];
    struct CMUnitTest tests[1 + ISA_COUNT * COUNT_OF(kinds)] = {
        cmocka_unit_test(decimals_match_printf)};
    size_t ntests = 1;
    for (enum isa isa = ISA_SCALAR; isa < ISA_COUNT; isa = machine_next_isa(isa)) {
        isas[isa] = isa;
        for (size_t i = 0; i < COUNT_OF(kinds) - (isa == ISA_SCALAR ? 5 : 0); i++) {
            snprintf(names[isa][i], sizeof names[isa][i], "%s: %s", isa_names[isa], kinds[i].name);
            tests[ntests++] =
                (struct CMUnitTest){names[isa][i], kinds[i].test_func, NULL, NULL, &isas[isa]};
        }
    }
    return _cmocka_run_group_tests("kernels", tests, ntests, NULL, NULL);
}
