#include "differential.h"
#include "games/position.h"
#include "games/subtraction/filling.h"
#include "games/subtraction/subtraction_game.h"

enum { PLAIN_COUNT = 12000, MAX_AMOUNT = 1500 };

struct plain_set {
    struct buffer text; /* the GAME */
    bool has[MAX_AMOUNT + 1];
    uint64_t largest;
    uint16_t values[PLAIN_COUNT];
    uint64_t preperiod[2], period[2]; /* by need; period 0 if the values here show none */
};

static bool repeats_at(const struct plain_set *set, enum need need, size_t heap, size_t period)
{
    uint16_t a = set->values[heap];
    uint16_t b = set->values[heap + period];
    return need == NEED_VALUE ? a == b : !a == !b;
}

static void find_plain_period(struct plain_set *set, enum need need)
{
    for (size_t period = 1; period < PLAIN_COUNT && !set->period[need]; period++) {
        size_t start = PLAIN_COUNT - period;
        while (start > 0 && repeats_at(set, need, start - 1, period))
            start--;
        if (start + period + set->largest <= PLAIN_COUNT) {
            set->preperiod[need] = start;
            set->period[need] = period;
        }
    }
}

static struct plain_set *make_set(struct random *random, uint64_t nranges, uint64_t most,
                                  uint64_t longest)
{
    struct plain_set *set = allocate(1, sizeof *set);
    for (uint64_t i = 0; i < nranges; i++) {
        uint64_t low = pick(random, 1, most);
        uint64_t high = smaller(low + pick(random, 0, longest - 1), MAX_AMOUNT);
        buffer_printf(&set->text, "%s%" PRIu64 "..%" PRIu64, i ? "," : "sub:", low, high);
        memset(set->has + low, true, high - low + 1);
        set->largest = larger(set->largest, high);
    }
    for (size_t heap = 0; heap < PLAIN_COUNT; heap++) {
        bool seen[MAX_AMOUNT + 2] = {false};
        for (size_t amount = 1; amount <= smaller(heap, set->largest); amount++)
            seen[set->values[heap - amount]] |= set->has[amount];
        while (seen[set->values[heap]])
            set->values[heap]++;
    }
    find_plain_period(set, NEED_VALUE);
    find_plain_period(set, NEED_OUTCOME);
    return set;
}

static void free_set(struct plain_set *set)
{
    buffer_free(&set->text);
    free(set);
}

TEST(tables_match_a_plain_search)
{
    static const uint64_t shapes[][3] = {{3, 20, 1},    {8, 300, 1},   {100, 1500, 1},
                                         {400, 900, 1}, {900, 500, 1}, {2, 30, 400},
                                         {6, 200, 90},  {90, 700, 14}, {3, 3, 900}};
    struct random random = {3};
    uint64_t nwide = 0;
    uint64_t nwider = 0;
    for (size_t i = 0; i < 3 * COUNT_OF(shapes); i++) {
        const uint64_t *shape = shapes[i % COUNT_OF(shapes)];
        struct plain_set *set = make_set(&random, shape[0], shape[1], shape[2]);
        struct settings settings = settings_default();
        settings.isa = i % 2 ? ISA_SCALAR : ISA_AUTO;
        settings.solver = i % 4 == 3 ? SOLVER_TABLE : SOLVER_AUTO;
        struct game *game = open_held(set->text.bytes, &settings);
        for (uint64_t heap = 0; heap < PLAIN_COUNT; heap++) {
            require(value_of(game, NEED_VALUE, &heap) == set->values[heap], "%s at %" PRIu64 "\n",
                    set->text.bytes, heap);
            nwide += set->values[heap] >= 64;
            nwider += set->values[heap] > 255;
        }
        close_held(game);
        free_set(set);
    }
    assert_true(nwide > nwider && nwider > 0);
}

static struct amounts pick_amounts(struct random *random, size_t count, uint64_t most)
{
    uint64_t *numbers = allocate(count, sizeof *numbers);
    for (size_t i = 0; i < count; i++)
        numbers[i] = pick(random, 1, most);
    struct amounts amounts = {0};
    grundy_error error;
    assert_true(amounts_add_each(&amounts, numbers, count, &error));
    amounts_tidy(&amounts);
    free(numbers);
    return amounts;
}

/* The masks go in two steps, on two threads where they can. Returns the largest value. */
static uint64_t compare_methods(struct amounts amounts, uint64_t count, unsigned value_nbytes,
                                enum isa isa)
{
    grundy_error error;
    struct settings settings = settings_default();
    settings.isa = isa;
    struct heap_table plain = {allocate(count, value_nbytes), value_nbytes, 0};
    struct heap_table masked = {allocate(count, value_nbytes), value_nbytes, 0};
    struct subtraction_job job = {
        &plain, &amounts, count, &settings, &(struct meter){.budget = NO_BUDGET}, .threads = 2};
    assert_true(fill_by_ranges(&job, &error));
    job.table = &masked;
    for (job.count = count / 4; job.count <= count; job.count *= 4)
        assert_true(fill_by_masks(&job, &error));
    assert_int_equal(masked.count, count);
    assert_true(!memcmp(masked.values, plain.values, count * value_nbytes));
    uint64_t most = 0;
    for (uint64_t heap = 0; heap < count; heap++)
        most = larger(most, heap_table_at(&masked, heap));
    free(plain.values);
    free(masked.values);
    buffer_free(&amounts.ranges);
    return most;
}

TEST(masks_match_ranges_over_many_planes_and_moves_of_the_window)
{
    struct random random = {6};
    uint64_t most = 0;
    for (uint64_t n = 20; n <= 260; n += 15)
        most = larger(most, compare_methods(pick_amounts(&random, n, 10000), 150000,
                                            n % 4 < 2 ? 2 : 1, n % 2 ? ISA_SCALAR : ISA_AUTO));
    assert_true(most >= 64);
}

TEST(masks_match_ranges_with_amounts_within_a_word_or_a_row)
{
    struct random random = {7};
    for (uint64_t i = 0; i < 600; i++)
        compare_methods(pick_amounts(&random, 1 + i % 13, UINT64_C(8) << i % 6),
                        4 * pick(&random, 1, 900), 1, ISA_AUTO);
}

TEST(masks_match_ranges_in_a_table_long_enough_for_two_threads)
{
    struct random random = {10};
    assert_true(compare_methods(pick_amounts(&random, 300, 20000), 600000, 2, ISA_AUTO) >= 16);
}

TEST(periods_are_the_least_and_are_found_exactly_when_the_table_proves_them)
{
    struct random random = {4};
    struct settings settings = settings_default();
    settings.max_heap = PLAIN_COUNT - 1;
    uint64_t nunproved = 0;
    for (int i = 0; i < 150; i++) {
        struct plain_set *set = make_set(&random, pick(&random, 1, 7), i % 2 ? 25 : 1200, 1);
        struct game *game = open_held(set->text.bytes, &settings);
        for (int round = 0; round < 2; round++) {
            enum need need = (enum need)((i / 2 + round) % 2);
            struct period period;
            grundy_error error;
            assert_true(game_period(game, need, UINT64_MAX, &period, &error));
            require(period.proved == (set->period[need] > 0) &&
                        period.period[0] == set->period[need] &&
                        period.preperiod[0] == set->preperiod[need],
                    "%s\n", set->text.bytes);
            nunproved += !period.proved;
        }
        close_held(game);
        free_set(set);
    }
    assert_in_range(nunproved, 1, 150);
}

static uint64_t value_after(const struct plain_set *set, mpz_t heap, uint64_t amount)
{
    if (mpz_cmp_ui(heap, PLAIN_COUNT) < 0)
        return set->values[mpz_get_ui(heap) - amount];
    uint64_t start = set->preperiod[NEED_VALUE];
    uint64_t period = set->period[NEED_VALUE];
    return set
        ->values[start +
                 (mpz_fdiv_ui(heap, period) + period * (start + amount) - start - amount) % period];
}

static uint64_t set_value(const struct oracle *oracle, mpz_t *heap)
{
    return value_after(oracle->data, *heap, 0);
}

static bool set_move(const struct oracle *oracle, mpz_t *heap, uint64_t target, char *text)
{
    const struct plain_set *set = oracle->data;
    for (uint64_t amount = 1; amount <= set->largest && mpz_cmp_ui(*heap, amount) >= 0; amount++)
        if (set->has[amount] && value_after(set, *heap, amount) == target)
            return snprintf(text, MOVE_TEXT_NBYTES, "%" PRIu64, amount);
    return false;
}

TEST(files_with_huge_heaps_agree_with_the_oracle)
{
    struct random random = {5};
    for (uint64_t nsets = 0; nsets < 25;) {
        struct plain_set *set = make_set(&random, pick(&random, 1, 5), 40, nsets % 5 ? 1 : 300);
        if (set->period[NEED_VALUE])
            compare_with_oracle(
                &(struct oracle){set->text.bytes, 0, 1200, set_value, set_move, set}, 100 * nsets++,
                14);
        free_set(set);
    }
}

/* 0 if there is none. */
static uint64_t plain_move(const struct plain_set *set, uint64_t heap, uint64_t target,
                           uint64_t least)
{
    mpz_t big;
    mpz_init_set_ui(big, heap);
    uint64_t amount = least;
    while (amount <= smaller(heap, set->largest) &&
           !(set->has[amount] && value_after(set, big, amount) == target))
        amount++;
    mpz_clear(big);
    return amount <= smaller(heap, set->largest) ? amount : 0;
}

static void compare_moves(const struct plain_set *set, struct game *game, struct range heaps,
                          struct random *random)
{
    for (int n = 0; n < 4000; n++) {
        uint64_t heap = random_in(random, heaps);
        uint64_t target = pick(random, 0, 2 * value_of(game, NEED_VALUE, &heap) + 2);
        uint64_t least = one_in(random, 3) ? pick(random, 0, set->largest + 1) : 0;
        struct move move = {.choice = least};
        bool found = game->class->find_move(game, NEED_VALUE, &heap, target, &move);
        require((found ? move.choice : 0) == plain_move(set, heap, target, least),
                "%s at %" PRIu64 " to %" PRIu64 "\n", set->text.bytes, heap, target);
    }
}

static bool has_index(const struct plain_set *set, const struct game *game)
{
    size_t nranges = 0;
    for (size_t amount = 1; amount <= set->largest; amount++)
        nranges += set->has[amount] && !set->has[amount - 1];
    /* One range is a game of another class, with a formula. */
    return nranges > 1 && lazy_index_get(&((const struct subtraction *)game)->moves);
}

TEST(moves_are_the_least_with_an_index_and_without_room_for_one)
{
    static const uint64_t shapes[][3] = {{1, 200, 1200}, {3, 900, 400},  {60, 1400, 30},
                                         {100, 1500, 1}, {900, 1200, 1}, {400, 1500, 1}};
    struct random random = {8};
    uint64_t nindexed[2] = {0, 0};
    uint64_t nperiodic = 0;
    for (size_t i = 0; i < 4 * COUNT_OF(shapes); i++) {
        const uint64_t *shape = shapes[i % COUNT_OF(shapes)];
        struct plain_set *set = make_set(&random, shape[0], shape[1], shape[2]);
        struct settings settings = settings_default();
        bool is_cramped = i / COUNT_OF(shapes) == 3;
        if (is_cramped)
            settings.max_memory_nbytes = 2 * PLAIN_COUNT;
        struct game *game = open_held(set->text.bytes, &settings);
        /* The table outgrows the first index. */
        compare_moves(set, game, (struct range){0, 1000}, &random);
        compare_moves(set, game, (struct range){0, PLAIN_COUNT - 1}, &random);
        if (set->period[NEED_VALUE])
            compare_moves(set, game, (struct range){0, UINT64_MAX}, &random);
        nperiodic += set->period[NEED_VALUE] && has_index(set, game);
        nindexed[is_cramped && !set->period[NEED_VALUE]] += has_index(set, game);
        close_held(game);
        free_set(set);
    }
    assert_true(nindexed[0] >= 12 && nindexed[1] == 0 && nperiodic >= 3);
}

TEST(the_limit_on_work_ends_a_search_but_not_the_table)
{
    static const uint64_t shapes[][3] = {{200, 1500, 1}, {900, 1200, 1}, {40, 1400, 40}};
    struct random random = {9};
    struct settings settings = settings_default();
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        struct plain_set *set = make_set(&random, shapes[i][0], shapes[i][1], shapes[i][2]);
        struct game *game = open_held(set->text.bytes, &settings);
        assert_true(((struct heap_game *)game)->meter.budget < NO_BUDGET);
        ((struct heap_game *)game)->meter.budget = 50000 * (uint64_t)STEPS_PER_OPTION;
        struct period period;
        grundy_error error;
        assert_true(game_period(game, NEED_VALUE, UINT64_MAX, &period, &error));
        assert_true(!period.proved && period.searched_to < PLAIN_COUNT * 2 / 3);
        for (uint64_t heap = PLAIN_COUNT; heap-- > 0;)
            assert_int_equal(value_of(game, NEED_VALUE, &heap), set->values[heap]);
        close_held(game);
        free_set(set);
    }
}

TEST(few_amounts_or_a_given_max_heap_have_no_limit_on_work)
{
    struct settings settings = settings_default();
    for (int round = 0; round < 2; round++) {
        struct game *game = open_held(round ? "sub:1..999,1001" : "sub:1..159,161", &settings);
        assert_int_equal(((struct heap_game *)game)->meter.budget, NO_BUDGET);
        close_held(game);
        settings.max_heap = 100000000;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tables_match_a_plain_search),
        cmocka_unit_test(masks_match_ranges_over_many_planes_and_moves_of_the_window),
        cmocka_unit_test(masks_match_ranges_with_amounts_within_a_word_or_a_row),
        cmocka_unit_test(masks_match_ranges_in_a_table_long_enough_for_two_threads),
        cmocka_unit_test(periods_are_the_least_and_are_found_exactly_when_the_table_proves_them),
        cmocka_unit_test(files_with_huge_heaps_agree_with_the_oracle),
        cmocka_unit_test(moves_are_the_least_with_an_index_and_without_room_for_one),
        cmocka_unit_test(the_limit_on_work_ends_a_search_but_not_the_table),
        cmocka_unit_test(few_amounts_or_a_given_max_heap_have_no_limit_on_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
