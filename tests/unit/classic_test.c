/* The classic games' formulas on numbers of up to 63 bits, against GMP. */
#include "test.h"

#include <gmp.h>

#include "games/position.h"

enum { NTRIALS = 4000 };

/* Often next to 2^63, and otherwise of any length. */
static uint64_t large_number(struct random *random)
{
    if (one_in(random, 4))
        return INT64_MAX - pick(random, 0, 1000);
    return pick(random, 0, INT64_MAX) >> (one_in(random, 2) ? 0 : pick(random, 0, 62));
}

/* (n + sqrt(5 n^2)) / 2 */
static uint64_t times_phi(uint64_t n)
{
    mpz_t z;
    mpz_init_set_ui(z, n);
    mpz_mul(z, z, z);
    mpz_mul_ui(z, z, 5);
    mpz_sqrt(z, z);
    mpz_add_ui(z, z, n);
    mpz_fdiv_q_2exp(z, z, 1);
    uint64_t product = mpz_get_ui(z);
    mpz_clear(z);
    return product;
}

static uint64_t fibonacci(unsigned long index)
{
    mpz_t z;
    mpz_init(z);
    mpz_fib_ui(z, index);
    uint64_t term = mpz_get_ui(z);
    mpz_clear(z);
    return term;
}

static bool wythoff_loses(const uint64_t *p)
{
    return smaller(p[0], p[1]) == times_phi(larger(p[0], p[1]) - smaller(p[0], p[1]));
}

static bool euclid_loses(const uint64_t *p)
{
    uint64_t least = smaller(p[0], p[1]);
    return least == 0 || (p[0] != p[1] && larger(p[0], p[1]) <= times_phi(least));
}

static bool fibonacci_loses(const uint64_t *p)
{
    uint64_t rest = p[0];
    for (unsigned long index = 92; index > 1 && rest > 0; index--)
        if (fibonacci(index) > p[1] && fibonacci(index) <= rest)
            rest -= fibonacci(index);
    return rest == 0;
}

static uint64_t lasker_value(uint64_t heap)
{
    return heap % 4 == 3 ? heap + 1 : heap % 4 == 0 && heap > 0 ? heap - 1 : heap;
}

struct first {
    struct play play;
    bool exists;
};

static bool keep_first(void *context, const struct play *play)
{
    *(struct first *)context = (struct first){*play, true};
    return false;
}

static struct first first_play(struct game *game, const uint64_t *numbers, size_t count, bool loses)
{
    grundy_error error;
    struct position position;
    struct first first = {0};
    assert_true(position_evaluate(game, numbers, count, NEED_OUTCOME, &position, &error));
    require(position.verdict.wins != loses, "%" PRIu64 " %" PRIu64 "\n", numbers[0], numbers[1]);
    assert_true(position_best_play(game, &position,
                                   (struct play_visitor){keep_first, .context = &first}, &error));
    assert_true(first.exists != loses);
    return first;
}

/* Losses are rare, so it follows winning moves to them, and then looks at their neighbours. */
static void check_pairs(const char *text, bool (*loses)(const uint64_t *))
{
    struct settings settings = settings_default();
    struct game *game = open_held(text, &settings);
    struct random random = {3};
    for (int n = 0; n < NTRIALS; n++) {
        uint64_t pair[] = {large_number(&random), large_number(&random)};
        if (one_in(&random, 3))
            pair[1] = times_phi(pair[0] /= 2);
        for (int step = 0; step < 4 && (pair[0] | pair[1]) <= INT64_MAX; step++) {
            struct first first = first_play(game, pair, 2, loses(pair));
            if (first.exists) {
                game->class->notation->apply(game, first.play, pair);
                assert_true(loses(pair));
            } else {
                pair[pick(&random, 0, 1)] += pick(&random, 0, 2) - 1;
            }
        }
    }
    close_held(game);
}

TEST(pairs_and_their_moves_are_exact)
{
    check_pairs("wythoff", wythoff_loses);
    check_pairs("euclid", euclid_loses);
    check_pairs("fibonacci-nim", fibonacci_loses);
}

TEST(laskers_moves_leave_a_loss)
{
    struct settings settings = settings_default();
    struct game *game = open_held("lasker", &settings);
    struct random random = {4};
    for (int n = 0; n < NTRIALS; n++) {
        /* The second heap is matched by a split of the first, so the least move is no later. */
        uint64_t heap = larger(large_number(&random), 2);
        uint64_t part = pick(&random, 1, heap / 2);
        uint64_t heaps[] = {heap, lasker_value(lasker_value(part) ^ lasker_value(heap - part))};
        if (heaps[1] > INT64_MAX)
            continue;
        struct play play = first_play(game, heaps, 2, false).play;
        assert_true(play.component == 0 && play.move.choice == 0 && play.move.part <= part);
        assert_int_equal(lasker_value(play.move.part) ^ lasker_value(heap - play.move.part),
                         lasker_value(heaps[1]));
    }
    close_held(game);
}

static bool columns_balance(const uint64_t *heaps, size_t count, uint64_t modulus)
{
    for (unsigned bit = 0; bit < 64; bit++) {
        uint64_t nones = 0;
        for (size_t i = 0; i < count; i++)
            nones += heaps[i] >> bit & 1;
        if (nones % modulus)
            return false;
    }
    return true;
}

static bool check_moore_play(void *modulus, const struct play *play)
{
    size_t nchanged = 0;
    for (size_t i = 0; i < play->nafter; i++) {
        assert_true(play->after[i] <= play->before[i]);
        nchanged += play->after[i] < play->before[i];
    }
    assert_in_range(nchanged, 1, *(uint64_t *)modulus - 1);
    assert_true(columns_balance(play->after, play->nafter, *(uint64_t *)modulus));
    *(uint64_t *)modulus = 0;
    return false;
}

TEST(moores_moves_balance_every_column)
{
    struct settings settings = settings_default();
    struct random random = {5};
    for (int n = 0; n < 300; n++) {
        char text[20];
        uint64_t modulus = pick(&random, 2, 7);
        uint64_t heaps[20];
        size_t count = pick(&random, 1, COUNT_OF(heaps));
        for (size_t i = 0; i < count; i++)
            heaps[i] = large_number(&random) | 1 << 20;
        snprintf(text, sizeof text, "moore:%d", (int)modulus - 1);
        struct game *game = open_held(text, &settings);
        struct position position;
        grundy_error error;
        assert_true(position_evaluate(game, heaps, count, NEED_OUTCOME, &position, &error));
        assert_true(position.verdict.wins != columns_balance(heaps, count, modulus));
        assert_true(position_best_play(
            game, &position, (struct play_visitor){check_moore_play, .context = &modulus}, &error));
        assert_true(position.verdict.wins == (modulus == 0));
        close_held(game);
    }
}

static int append_text(void *text, const char *bytes, size_t nbytes)
{
    return !buffer_append(text, bytes, nbytes);
}

static void check_range(uint64_t low, uint64_t high, gmp_randstate_t generator,
                        struct random *random)
{
    char text[50];
    struct buffer input = {0};
    struct buffer wanted = {0};
    struct buffer got = {0};
    mpz_t heap;
    mpz_init(heap);
    for (int n = 0; n < 200; n++) {
        mpz_urandomb(heap, generator, one_in(random, 50) ? 200000 : pick(random, 1, 400));
        char *digits = mpz_get_str(NULL, 10, heap);
        assert_true(buffer_printf(&input, "%s\n", digits));
        assert_true(buffer_printf(&wanted, "%" PRIu64 "\n", mpz_fdiv_ui(heap, low + high) / low));
        free(digits);
    }
    snprintf(text, sizeof text, "sub:%" PRIu64 "..%" PRIu64, low, high);
    grundy_game *game = NULL;
    const char *const options[] = {"print", "grundy", "layout", "lines", NULL};
    assert_int_equal(grundy_open(&game, text, options, NULL, NULL), GRUNDY_OK);
    assert_int_equal(
        grundy_eval_buffer(game, input.bytes, input.nbytes, NULL, append_text, &got, NULL, NULL),
        GRUNDY_OK);
    assert_int_equal(got.nbytes, wanted.nbytes);
    assert_memory_equal(got.bytes, wanted.bytes, got.nbytes);
    grundy_close(game);
    mpz_clear(heap);
    buffer_free(&input);
    buffer_free(&wanted);
    buffer_free(&got);
}

TEST(a_range_of_any_size_folds_heaps_of_any_length)
{
    struct random random = {6};
    gmp_randstate_t generator;
    gmp_randinit_default(generator);
    for (unsigned nbits = 1; nbits <= 61; nbits += nbits < 28 || nbits > 34 ? 3 : 1) {
        uint64_t high = pick(&random, UINT64_C(1) << (nbits - 1), UINT64_C(1) << nbits);
        check_range(larger(high >> pick(&random, 0, nbits), 1), high, generator, &random);
    }
    check_range(UINT64_C(1) << 61, UINT64_C(1) << 61, generator, &random);
    gmp_randclear(generator);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pairs_and_their_moves_are_exact),
        cmocka_unit_test(laskers_moves_leave_a_loss),
        cmocka_unit_test(moores_moves_balance_every_column),
        cmocka_unit_test(a_range_of_any_size_folds_heaps_of_any_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
