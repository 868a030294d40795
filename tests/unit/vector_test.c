#include <unistd.h>

#include "differential.h"
#include "games/position.h"
#include "games/vector/rules.h"
#include "games/vector/vector.h"

/* No move of these games raises the plain sum, so all positions up to `max_sum` can be searched. */
struct plain_game {
    char text[64]; /* the GAME */
    unsigned width;
    size_t nmoves;
    int moves[MAX_MOVES][MAX_WIDTH];
    uint64_t max_sum;
    int16_t *known; /* value + 1 */
};

static const uint64_t max_sums[] = {0, 3000, 300, 90, 36, 18, 11, 8, 6};

static bool plain_option(const struct plain_game *plain, size_t move, const uint64_t *from,
                         uint64_t *to)
{
    for (unsigned i = 0; i < plain->width; i++) {
        if ((int64_t)from[i] + plain->moves[move][i] < 0)
            return false;
        to[i] = from[i] + (uint64_t)plain->moves[move][i];
    }
    return true;
}

static uint64_t plain_value(struct plain_game *plain,
                            const uint64_t *position) // NOLINT(misc-no-recursion)
{
    size_t index = 0;
    for (unsigned i = 0; i < plain->width; i++)
        index = index * (plain->max_sum + 1) + position[i];
    if (!plain->known[index]) {
        bool seen[256] = {false};
        uint64_t option[MAX_WIDTH] = {0};
        for (size_t move = 0; move < plain->nmoves; move++)
            if (plain_option(plain, move, position, option))
                seen[plain_value(plain, option)] = true;
        while (seen[plain->known[index]++])
            continue;
    }
    return (uint64_t)plain->known[index] - 1;
}

static void draw_move(struct random *random, unsigned width, int most, int *move)
{
    for (int sum = 0; sum >= 0;) {
        sum = 0;
        for (unsigned i = 0; i < width; i++) {
            move[i] = one_in(random, width) ? (int)pick(random, 0, (uint64_t)most + 2) - most : 0;
            sum += move[i];
        }
    }
}

static struct plain_game *make_game(struct random *random, unsigned width, size_t nmoves, int most)
{
    struct plain_game *plain = allocate(1, sizeof *plain);
    *plain = (struct plain_game){"vector:/tmp/grundy-rules-XXXXXX", width, nmoves,
                                 .max_sum = max_sums[width]};
    FILE *file = fdopen(mkstemp(plain->text + strlen("vector:")), "w");
    require(file, "mkstemp\n");
    size_t count = 1;
    for (unsigned i = 0; i < width; i++)
        count *= plain->max_sum + 1;
    plain->known = allocate(count, sizeof *plain->known);
    for (size_t move = 0; move < nmoves; move++) {
        draw_move(random, width, most, plain->moves[move]);
        for (unsigned i = 0; i < width; i++)
            assert_true(fprintf(file, "%d%c", plain->moves[move][i], i + 1 < width ? ' ' : '\n') >
                        0);
    }
    assert_int_equal(fclose(file), 0);
    return plain;
}

static void free_game(struct plain_game *plain)
{
    unlink(plain->text + strlen("vector:"));
    free(plain->known);
    free(plain);
}

static size_t plain_move(struct plain_game *plain, const uint64_t *position)
{
    uint64_t option[MAX_WIDTH] = {0};
    size_t move = 0;
    while (move < plain->nmoves &&
           !(plain_option(plain, move, position, option) && plain_value(plain, option) == 0))
        move++;
    return move;
}

/* Returns how many of the positions were in reach. */
static uint64_t compare_positions(struct plain_game *plain, struct game *game, enum need need,
                                  struct random *random)
{
    uint64_t nreached = 0;
    for (int n = 0; n < 100; n++) {
        uint64_t numbers[MAX_WIDTH] = {0};
        uint64_t left = plain->max_sum;
        for (uint64_t i = 0, first = pick(random, 0, plain->width - 1); i < plain->width; i++)
            left -= numbers[(first + i) % plain->width] = pick(random, 0, left);
        struct position position;
        grundy_error error;
        if (!position_evaluate(game, numbers, plain->width, need, &position, &error)) {
            assert_int_equal(error.status, GRUNDY_OUT_OF_REACH);
            continue;
        }
        uint64_t value = plain_value(plain, numbers);
        assert_true(need == NEED_VALUE ? position.verdict.value == value
                                       : !position.verdict.value == !value);
        struct play play = {0};
        bool wins = position_find_play(game, &position, &play);
        assert_int_equal(wins ? play.move.choice : plain->nmoves, plain_move(plain, numbers));
        nreached++;
    }
    return nreached;
}

TEST(formulas_hold_far_outside_their_boxes)
{
    struct random random = {11};
    struct settings settings = settings_default();
    settings.max_memory_nbytes = 300000;
    uint64_t nproved[2] = {0};
    for (unsigned n = 0; n < 160; n++) {
        unsigned width = n % 20 < 16 ? 1 + n % 4 : 5 + n % 4;
        struct plain_game *plain =
            make_game(&random, width, pick(&random, 2, 5), width > 4 ? 1 : 3);
        struct game *game = open_held(plain->text, &settings);
        for (unsigned round = 0; round < 2; round++) {
            enum need need = (enum need)((n / 4 + round) % 2);
            uint64_t nreached = compare_positions(plain, game, need, &random);
            struct period period;
            grundy_error error;
            assert_true(game_period(game, need, UINT64_MAX, &period, &error));
            assert_true(!period.proved || nreached == 100);
            compare_positions(plain, game, need, &random);
            nproved[need] += period.proved;
        }
        close_held(game);
        free_game(plain);
    }
    assert_true(nproved[NEED_VALUE] > 60 && nproved[NEED_OUTCOME] > nproved[NEED_VALUE]);
}

TEST(plain_tables_match_also_with_values_beyond_64)
{
    struct random random = {12};
    struct settings settings = settings_default();
    settings.solver = SOLVER_TABLE;
    uint64_t largest = 0;
    for (unsigned width = 1; width <= 3; width++) {
        struct plain_game *plain =
            make_game(&random, width, width == 1 ? 1000 : 6, width == 1 ? 120 : 4);
        struct game *game = open_held(plain->text, &settings);
        assert_int_equal(compare_positions(plain, game, NEED_VALUE, &random), 100);
        for (uint64_t n[MAX_WIDTH] = {0}; *n <= plain->max_sum; ++*n)
            largest = larger(largest, plain_value(plain, n));
        close_held(game);
        free_game(plain);
    }
    assert_true(largest > 64);
}

TEST(the_proof_rejects_every_wrong_fit)
{
    struct settings settings = settings_default();
    struct game *game = open_held("wand", &settings);
    const struct vector_rules *rules = &((struct vector_game *)game)->rules;
    uint64_t corner[MAX_WIDTH] = {3, 3, 6, 3};
    struct region region = region_around(rules, corner, true);
    struct vector_table table = {0};
    grundy_error error;
    assert_true(vector_table_build(&table, rules, &region, corner, game, &error));
    uint64_t less_one[MAX_WIDTH] = {0};
    do {
        struct formula formula = {.width = 4};
        for (unsigned i = 0; i < 4; i++)
            formula.cycles[i] = cycle_of(0, less_one[i] + 1);
        assert_true(formula_fill(&formula, &table, &error));
        bool right =
            less_one[0] % 2 == 1 && less_one[1] == 2 && less_one[2] == 5 && less_one[3] == 2;
        assert_int_equal(formula_is_proved(&formula, rules, game), right);
        for (uint64_t i = 0; right && i < formula_size(&formula); i++) {
            formula.values[i] ^= 1;
            assert_false(formula_is_proved(&formula, rules, game));
            formula.values[i] ^= 1;
        }
        formula_free(&formula);
    } while (box_next(4, corner, less_one));
    vector_table_free(&table);
    close_held(game);
}

static int64_t change_by(const struct vector_rules *rules, size_t move, const uint64_t *weights)
{
    int64_t change = 0;
    for (unsigned i = 0; i < rules->width; i++)
        change += (int64_t)weights[i] * rules->moves[move][i];
    return change;
}

/* Half the games are made to end, by weights that the search is not told. */
TEST(weights_or_an_endless_mix_are_always_found)
{
    struct random random = {13};
    struct vector_rules *rules = allocate(1, sizeof *rules);
    uint64_t nrefused = 0;
    for (int n = 0; n < 600; n++) {
        uint64_t hidden[MAX_WIDTH];
        rules->width = (unsigned)pick(&random, 1, MAX_WIDTH);
        rules->nmoves = pick(&random, 1, n % 10 < 2 ? MAX_MOVES : 12);
        for (unsigned i = 0; i < rules->width; i++)
            hidden[i] = pick(&random, 1, 300);
        for (size_t move = 0; move < rules->nmoves;
             move += n % 2 || change_by(rules, move, hidden) < 0)
            for (unsigned i = 0; i < rules->width; i++)
                rules->moves[move][i] = (int32_t)pick(&random, 0, 8) - 4;
        size_t culprit = 0;
        grundy_error error;
        if (!vector_find_weights(rules, &culprit, &error)) {
            require(n % 2 && strstr(error.message, "for ever"), "game %d: %s\n", n, error.message);
            nrefused++;
            continue;
        }
        for (size_t move = 0; move < rules->nmoves; move++)
            assert_true(change_by(rules, move, rules->weights) < 0 &&
                        change_by(rules, move, rules->table_weights) <= 0);
    }
    assert_in_range(nrefused, 100, 299);
    free(rules);
}

TEST(the_wands_rule_file_agrees_with_the_oracle)
{
    struct oracle oracle = wand_oracle;
    oracle.game = "vector:data/rules/wand.txt";
    compare_with_oracle(&oracle, 7000, 12);
}

TEST(positions_beyond_the_table_match_by_sparse_search)
{
    struct random random = {14};
    struct settings settings = settings_default();
    settings.solver = SOLVER_TABLE;
    for (unsigned n = 0; n < 2 * MAX_WIDTH; n++) {
        struct plain_game *plain = make_game(&random, 1 + n % MAX_WIDTH, pick(&random, 2, 8), 3);
        struct game *game = open_held(plain->text, &settings);
        struct vector_game *vector = (struct vector_game *)game;
        vector->max_side = n / MAX_WIDTH;
        assert_int_equal(compare_positions(plain, game, NEED_VALUE, &random), 100);
        assert_true(vector->game.nsteps > 0);
        close_held(game);
        free_game(plain);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(formulas_hold_far_outside_their_boxes),
        cmocka_unit_test(plain_tables_match_also_with_values_beyond_64),
        cmocka_unit_test(the_proof_rejects_every_wrong_fit),
        cmocka_unit_test(weights_or_an_endless_mix_are_always_found),
        cmocka_unit_test(the_wands_rule_file_agrees_with_the_oracle),
        cmocka_unit_test(positions_beyond_the_table_match_by_sparse_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
