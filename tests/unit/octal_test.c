#include "differential.h"
#include "games/position.h"

enum { MAX_PLACES = 5, MAX_VALUE = 4096 };

struct plain_code {
    char text[32]; /* the GAME */
    unsigned digits[MAX_PLACES + 1], last;
    bool unequal;
    size_t count;
    uint16_t *values;
    uint64_t preperiod, period; /* period 0 if the values here prove none */
};

static bool may_split(const struct plain_code *code, uint64_t rest, uint64_t part)
{
    return 2 * part + code->unequal <= rest;
}

/* It is not under test, and its billions of steps would be most of a sanitized run. */
__attribute__((no_sanitize("address", "undefined"))) static void
fill_plainly(struct plain_code *code, size_t count)
{
    uint16_t *values = code->values = allocate(count, sizeof *values);
    code->count = count;
    for (size_t heap = 0; heap < count; heap++) {
        bool seen[MAX_VALUE] = {false};
        for (size_t amount = 0; amount <= smaller(heap, code->last); amount++) {
            size_t rest = heap - amount;
            if (code->digits[amount] & (rest ? 2 : 1))
                seen[values[rest]] = true;
            size_t last = code->digits[amount] & 4 && rest ? (rest - code->unequal) / 2 : 0;
            for (size_t part = 1; part <= last; part++)
                seen[values[part] ^ values[rest - part]] = true;
        }
        while (seen[values[heap]])
            values[heap]++;
    }
}

static void find_plain_period(struct plain_code *code)
{
    for (size_t period = 1; period < code->count && !code->period; period++) {
        size_t start = code->count - period;
        while (start > 0 && code->values[start - 1] == code->values[start - 1 + period])
            start--;
        if (2 * (larger(start, 1) + period) + code->last <= code->count) {
            code->preperiod = start;
            code->period = period;
        }
    }
}

static struct plain_code code_of(const char *digits, size_t count)
{
    struct plain_code code = {.digits = {*digits == '4' ? 4 : 0}};
    snprintf(code.text, sizeof code.text, "octal:%s", digits);
    for (unsigned place = 1; digits[place + 1]; place++) {
        code.digits[place] = (unsigned)(digits[place + 1] - '0');
        code.last = code.digits[place] ? place : code.last;
    }
    fill_plainly(&code, count);
    find_plain_period(&code);
    return code;
}

static struct plain_code random_code(struct random *random, size_t count)
{
    char digits[MAX_PLACES + 3] = {one_in(random, 5) ? '4' : '0', '.'};
    for (uint64_t i = pick(random, 1, MAX_PLACES); i > 0; i--)
        digits[1 + i] = (char)pick(random, '0', '7');
    return code_of(digits, count);
}

static void compare_table(const struct plain_code *code, const struct settings *settings)
{
    struct game *game = open_held(code->text, settings);
    for (uint64_t heap = 0; heap < code->count; heap++)
        require(value_of(game, NEED_VALUE, &heap) == code->values[heap], "%s at %" PRIu64 "\n",
                code->text, heap);
    close_held(game);
}

TEST(tables_and_periods_match_a_plain_search)
{
    struct random random = {21};
    struct settings settings = settings_default();
    settings.max_heap = 1199;
    uint64_t nproved = 0;
    for (int i = 0; i < 300; i++) {
        struct plain_code code = random_code(&random, settings.max_heap + 1);
        settings.isa = i % 2 ? ISA_SCALAR : ISA_AUTO;
        compare_table(&code, &settings);
        struct game *game = open_held(code.text, &settings);
        struct period period;
        grundy_error error;
        assert_true(game_period(game, NEED_VALUE, UINT64_MAX, &period, &error));
        require(period.period[0] == code.period && period.preperiod[0] == code.preperiod, "%s\n",
                code.text);
        nproved += period.proved;
        close_held(game);
        free(code.values);
    }
    assert_in_range(nproved, 50, 250);
}

/* Long enough for threads, surprises and the sieve; 0.104 needs the heap's parity in its mask. */
TEST(long_tables_match_with_every_method)
{
    struct plain_code codes[] = {code_of("0.6", 42000),
                                 code_of("0.104", 42000),
                                 code_of("0.36", 42000),
                                 code_of("0.06", 12000),
                                 {"grundys-game", {4}, .unequal = true}};
    fill_plainly(&codes[4], 42000);
    for (size_t i = 0; i < COUNT_OF(codes); i++) {
        struct plain_code code = codes[i];
        struct settings settings = settings_default();
        settings.max_heap = code.count - 1;
        settings.threads = 1 + (unsigned)i % 3;
        compare_table(&code, &settings);
        settings.solver = i % 2 ? SOLVER_TABLE : SOLVER_AUTO;
        settings.isa = ISA_SCALAR;
        settings.threads = 2;
        compare_table(&code, &settings);
        free(code.values);
    }
}

static uint64_t value_after(const struct plain_code *code, mpz_t heap, uint64_t taken)
{
    if (mpz_cmp_ui(heap, code->count) < 0)
        return code->values[mpz_get_ui(heap) - taken];
    uint64_t behind = code->preperiod + taken;
    return code
        ->values[code->preperiod +
                 (mpz_fdiv_ui(heap, code->period) + code->period * behind - behind) % code->period];
}

static uint64_t code_value(const struct oracle *oracle, mpz_t *heap)
{
    return value_after(oracle->data, *heap, 0);
}

static bool code_move(const struct oracle *oracle, mpz_t *heap, uint64_t target, char *text)
{
    const struct plain_code *code = oracle->data;
    uint64_t size = mpz_cmp_ui(*heap, code->count) < 0 ? mpz_get_ui(*heap) : code->count;
    for (uint64_t amount = 0; amount <= smaller(size, code->last); amount++) {
        for (uint64_t part = 0; may_split(code, size - amount, part); part++) {
            unsigned bit = part ? 4 : amount < size ? 2 : 1;
            if (code->digits[amount] & bit &&
                (code->values[part] ^ value_after(code, *heap, amount + part)) == target)
                return snprintf(text, MOVE_TEXT_NBYTES, "%" PRIu64 " %" PRIu64, amount, part);
        }
    }
    return false;
}

TEST(files_with_huge_heaps_agree_with_the_oracle)
{
    struct random random = {22};
    for (uint64_t ncodes = 0; ncodes < 14;) {
        struct plain_code code = ncodes ? random_code(&random, 300) : code_of("0.77", 300);
        if (code.period)
            compare_with_oracle(&(struct oracle){code.text, 0, 300, code_value, code_move, &code},
                                100 * ncodes++, 14);
        free(code.values);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tables_and_periods_match_a_plain_search),
        cmocka_unit_test(long_tables_match_with_every_method),
        cmocka_unit_test(files_with_huge_heaps_agree_with_the_oracle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
