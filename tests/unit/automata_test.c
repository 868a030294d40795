#include "test.h"

#include "automata/arithmetic.h"
#include "automata/function.h"
#include "automata/solve.h"

static const struct digits kinds[] = {{2, false}, {2, true}, {3, false}, {5, false}, {10, false}};

static struct settings settings;
static struct meter meter;
static grundy_error error;

static struct automata automata_in(struct digits digits)
{
    settings = settings_default();
    meter = meter_of(&settings, NO_BUDGET, "spent");
    return (struct automata){digits, &meter, UINT64_MAX, .error = &error};
}

static struct linear linear_of(const int64_t *factors, int64_t constant)
{
    struct linear linear = linear_constant(constant);
    for (unsigned i = 0; i < 2; i++)
        linear = linear_add(linear, factors[i], linear_variable(3 * i));
    return linear;
}

static uint64_t any_number(struct random *random)
{
    return pick(random, 0, UINT64_C(1) << pick(random, 1, 58));
}

TEST(comparisons_match_arithmetic_near_their_edge)
{
    struct random random = {1};
    for (size_t n = 0; n < 200; n++) {
        struct automata all = automata_in(kinds[n % COUNT_OF(kinds)]);
        const int64_t factors[] = {(int64_t)pick(&random, 1, 6), -(int64_t)pick(&random, 1, 3)};
        const int64_t constant =
            (int64_t)(one_in(&random, 4) ? any_number(&random) : pick(&random, 0, 60)) *
            (one_in(&random, 2) ? 1 : -1);
        const struct linear zero = linear_constant(0);
        struct automaton *equal = automaton_equal(&all, linear_of(factors, constant), zero);
        struct automaton *above =
            automaton_not(automaton_at_most(&all, linear_of(factors, constant), zero));
        require(equal && above, "%s\n", error.message);
        for (int i = 0; i < 100; i++) {
            uint128 numbers[NVARIABLES] = {any_number(&random)};
            const int64_t front = factors[0] * (int64_t)numbers[0] + constant;
            numbers[3] = front < 0 || one_in(&random, 4)
                             ? any_number(&random)
                             : (uint64_t)(front / -factors[1]) + pick(&random, 0, 1);
            const int64_t sum = front + factors[1] * (int64_t)numbers[3];
            assert_int_equal(automaton_accepts(equal, numbers), sum == 0);
            assert_int_equal(automaton_accepts(above, numbers), sum > 0);
        }
        automaton_free(equal);
        automaton_free(above);
        assert_int_equal(all.nbytes, 0);
    }
}

/* y = 7x / 3 + 1000, which is longer than x. */
static struct automaton *scaled(struct automata *all)
{
    const struct linear rest = linear_variable(5);
    const struct linear thrice =
        linear_add(linear_add(rest, 3, linear_variable(1)), 1, linear_constant(-3000));
    struct facts facts = {0};
    facts_add(&facts,
              automaton_equal(all, thrice, linear_add(linear_constant(0), 7, linear_variable(0))));
    facts_add(&facts, automaton_less(all, rest, linear_constant(3)));
    return facts_join(all, &facts, 3);
}

TEST(a_function_gives_the_one_result_that_is_accepted)
{
    struct random random = {2};
    for (size_t kind = 0; kind < COUNT_OF(kinds) - 1; kind++) {
        struct automata all = automata_in(kinds[kind]);
        struct automaton *automaton = scaled(&all);
        struct function function;
        require(automaton && function_open(&function, automaton, 1), "%s\n", error.message);
        for (int i = 0; i < 2000; i++) {
            const uint64_t x = i < 50 ? (uint64_t)i : i == 50 ? INT64_MAX : any_number(&random);
            assert_true(function_at(&function, &x) == (uint128)x * 7 / 3 + 1000);
        }
        function_close(&function);
        automaton_free(automaton);
    }
}

TEST(solving_gives_the_least_number_from_a_start)
{
    struct random random = {3};
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        struct automata all = automata_in(kinds[kind]);
        struct automaton *multiple = automaton_equal(
            &all, linear_variable(2), linear_add(linear_constant(0), 7, linear_variable(4)));
        struct automaton *below =
            automaton_and(automaton_hide(multiple, variable_bit(4)),
                          automaton_less(&all, linear_variable(2), linear_variable(0)));
        for (int i = 0; i < 300; i++) {
            const uint64_t start = any_number(&random);
            uint128 numbers[NVARIABLES] = {start + pick(&random, 0, 9), 0, start};
            const uint64_t next = (start + 6) / 7 * 7;
            assert_int_equal(automaton_solve(below, variable_bit(2), numbers),
                             next < numbers[0] ? SOLVED : NO_SOLUTION);
            assert_true(next >= numbers[0] || numbers[2] == next);
        }
        automaton_free(below);
    }
}

TEST(the_meter_and_the_memory_bound_the_work)
{
    struct automata all = automata_in(kinds[0]);
    const struct linear wide = linear_add(linear_constant(0), 5001, linear_variable(1));
    all.max_nbytes = 10000;
    assert_null(automaton_not(automaton_equal(&all, linear_variable(0), wide)));
    require(strstr(error.message, "--max-memory"), "%s\n", error.message);
    all.max_nbytes = UINT64_MAX;
    meter.budget = 100000;
    assert_null(automaton_equal(&all, linear_variable(0), wide));
    assert_string_equal(error.message, "spent");
    assert_int_equal(all.nbytes, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(comparisons_match_arithmetic_near_their_edge),
        cmocka_unit_test(a_function_gives_the_one_result_that_is_accepted),
        cmocka_unit_test(solving_gives_the_least_number_from_a_start),
        cmocka_unit_test(the_meter_and_the_memory_bound_the_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
