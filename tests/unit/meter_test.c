#include "test.h"

#include "catalog/catalog.h"
#include "language/number_theory.h"

static int keep_text(void *buffer, const char *bytes, size_t nbytes)
{
    return !buffer_append(buffer, bytes, nbytes);
}

TEST(primes_and_divisors_match_trial_division)
{
    struct meter meter = {0};
    struct buffer list = {0};
    for (uint64_t n = 1; n < 6000; n++) {
        size_t count = 0;
        assert_true(list_divisors(n, &list, &meter));
        for (uint64_t divisor = 1; divisor <= n; divisor++)
            if (n % divisor == 0)
                assert_int_equal(buffer_numbers(&list)[count++], divisor);
        assert_int_equal(buffer_count(&list), count);
        assert_int_equal(is_prime(n, &meter), count == 2);
    }
    assert_false(is_prime(3825123056546413051, &meter)); /* it passes the first nine bases */
    assert_true(is_prime(INT64_MAX - 24, &meter));
    assert_true(list_divisors(UINT64_C(3037000453) * 3037000493, &list, &meter));
    assert_int_equal(buffer_numbers(&list)[1], 3037000453);
    assert_true(list_divisors(UINT64_C(3037000493) * 3037000493, &list, &meter));
    assert_int_equal(buffer_count(&list), 3);
    buffer_free(&list);
}

TEST(a_large_prime_costs_more_than_a_small_one)
{
    struct meter small = {0};
    struct meter large = {0};
    assert_true(is_prime(101, &small) && is_prime(INT64_MAX - 24, &large));
    assert_true(large.spent > 10 * small.spent && small.spent > 0);
}

static grundy_status evaluate(const char *text, const struct buffer *input, const char *threads,
                              struct buffer *output, grundy_error *error)
{
    struct grundy_game game = {.settings = settings_default()};
    game.settings.work_shift = 14;
    game.settings.chunk_nbytes = 64;
    game.problem =
        catalog_open_program(program_parse("p", text, strlen(text), DIALECT_PROBLEM, error), error);
    require(game.problem, "%s\n", error->message);
    output->nbytes = 0;
    grundy_status status = grundy_eval_buffer(&game, input->bytes, input->nbytes,
                                              (const char *[]){"threads", threads, NULL}, keep_text,
                                              output, NULL, error);
    catalog_close(&game);
    return status;
}

/* Each heap is in reach from the one before, but the last is not; nor is a late one from an early.
 */
TEST(what_is_refused_does_not_depend_on_the_threads)
{
    static const char text[] = "game rules\nmove x -> x - i for i in 1..x if (x ^ i) % 3\n"
                               "repeat until eof\nread h\nput h\nanswer \"{value}\" \"0\"\nend\n";
    struct buffer input = {0};
    struct buffer alone = {0};
    struct buffer together = {0};
    grundy_error error;
    for (int heap = 0; heap < 1500; heap++)
        assert_true(buffer_printf(&input, "%d\n", heap));
    assert_true(buffer_printf(&input, "3000\n1\n"));
    assert_int_equal(evaluate(text, &input, "1", &alone, &error), GRUNDY_OUT_OF_REACH);
    assert_int_equal(error.line, 1501);
    assert_int_equal(evaluate(text, &input, "5", &together, &error), GRUNDY_OUT_OF_REACH);
    assert_int_equal(error.line, 1501);
    assert_int_equal(together.nbytes, alone.nbytes);
    assert_memory_equal(together.bytes, alone.bytes, alone.nbytes);
    buffer_free(&input);
    buffer_free(&alone);
    buffer_free(&together);
}

TEST(a_new_game_in_every_round_is_paid_for)
{
    static const char text[] =
        "read n\nfor k in 1..n\ngame rules\nmove x -> i for i in 0..x - 1 if i ^ x ^ k\n"
        "put 200\nanswer \"W\" \"L\"\nend\n";
    struct buffer output = {0};
    grundy_error error;
    assert_int_equal(evaluate(text, &(struct buffer){"2", 1, 1}, "1", &output, &error), GRUNDY_OK);
    assert_int_equal(evaluate(text, &(struct buffer){"50", 2, 2}, "1", &output, &error),
                     GRUNDY_OUT_OF_REACH);
    require(strstr(error.message, "too much work between two reads"), "%s\n", error.message);
    buffer_free(&output);
}

TEST(a_game_pays_for_its_own_table_and_not_for_the_last)
{
    static const char text[] = "for i in 1..6\ngame sub:2,4,9,{i + 2000}\nput 10 + i % 2 * "
                               "3000\nanswer \"W\" \"L\"\nend\n";
    struct buffer output = {0};
    grundy_error error;
    assert_int_equal(evaluate(text, &(struct buffer){"", 0, 0}, "1", &output, &error), GRUNDY_OK);
    assert_int_equal(output.nbytes, 12);
    buffer_free(&output);
}

TEST(each_kind_of_game_charges_for_its_table)
{
    static const char *const rounds[] = {
        "game sub:1,{i % 50 + 2},{i % 7 + 60}\nput 100000",
        "game sub:{i % 2 + 1},4,9,{i % 2 + 20000}\nput 30000",
        "game octal:0.{i % 2}07\nput 600",
        "game octal:0.{i % 2 + 3}3 misere\nput 5",
        "game wand\nput 1, 2, 3, 4\nanswer \"W\" \"L\"\ngame nim\nput 1",
        "game graph\nfor v in 1..20\nedge v, v - 1\nend\nput 7"};
    for (size_t i = 0; i < COUNT_OF(rounds); i++) {
        struct buffer text = {0};
        struct buffer output = {0};
        grundy_error error;
        assert_true(buffer_printf(&text, "read n\nfor i in 1..n\n%s\nanswer \"W\" \"L\"\nend\n",
                                  rounds[i]));
        require(evaluate(text.bytes, &(struct buffer){"1", 1, 1}, "1", &output, &error) ==
                    GRUNDY_OK,
                "%s: %s\n", rounds[i], error.message);
        require(evaluate(text.bytes, &(struct buffer){"150", 3, 3}, "1", &output, &error) ==
                    GRUNDY_OUT_OF_REACH,
                "%s\n", rounds[i]);
        require(strstr(error.message, "too much work between two reads"), "%s\n", error.message);
        buffer_free(&text);
        buffer_free(&output);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(primes_and_divisors_match_trial_division),
        cmocka_unit_test(a_large_prime_costs_more_than_a_small_one),
        cmocka_unit_test(what_is_refused_does_not_depend_on_the_threads),
        cmocka_unit_test(a_new_game_in_every_round_is_paid_for),
        cmocka_unit_test(a_game_pays_for_its_own_table_and_not_for_the_last),
        cmocka_unit_test(each_kind_of_game_charges_for_its_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
