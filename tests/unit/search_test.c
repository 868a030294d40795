#include "test.h"

#include "games/allocate.h"
#include "games/search/search.h"

enum { SIDE = 40 };

static struct game *open_by_options(const struct game_class *class, unsigned width)
{
    struct settings settings = settings_default();
    struct game *game = game_allocate(sizeof *game, class, &settings, &(grundy_error){0});
    game->width = width;
    return game;
}

static uint64_t solve(struct game *game, const uint64_t *position)
{
    grundy_error error;
    require(search_in_budget(game, position, game->width, &error), "%s\n", error.message);
    return store_get(&game->searched, position, game->width) ^ CELL_KNOWN;
}

/* Take a row out and leave the two parts, or cut off some columns; 1 by 1 may go whole. */
static bool cut_sheet(const struct game *game, const uint64_t *sheet, size_t count,
                      struct play_visitor visitor, grundy_error *error)
{
    (void)game, (void)count, (void)error;
    for (uint64_t move = 0; move < sheet[0] + sheet[1]; move++) {
        bool is_row = move < sheet[0];
        uint64_t parts[] = {is_row ? move : sheet[0], is_row ? sheet[1] : move - sheet[0],
                            sheet[0] - move - 1, sheet[1]};
        size_t nleft = is_row ? 4 : sheet[0] == 1 && sheet[1] == 1 ? 0 : 2;
        if (!visit_play(visitor, (struct play){.after = parts, .nafter = nleft}))
            break;
    }
    return true;
}

static const struct notation unspelled;
static const struct game_class sheet_class = {&unspelled, .each_option = cut_sheet};

TEST(options_that_are_sums_match_a_plain_table)
{
    static uint8_t values[SIDE][SIDE];
    for (size_t rows = 0; rows < SIDE; rows++) {
        for (size_t columns = 0; columns < SIDE; columns++) {
            bool seen[256] = {false};
            for (size_t above = 0; above < rows; above++)
                seen[values[above][columns] ^ values[rows - above - 1][columns]] = true;
            for (size_t left = 0; left < columns; left++)
                seen[rows == 1 && columns == 1 ? 0 : values[rows][left]] = true;
            while (seen[values[rows][columns]])
                values[rows][columns]++;
        }
    }
    struct random random = {21};
    struct game *game = open_by_options(&sheet_class, 2);
    for (int n = 0; n < 5000; n++) {
        uint64_t sheet[] = {pick(&random, 0, SIDE - 1), pick(&random, 0, SIDE - 1)};
        assert_int_equal(solve(game, sheet), values[sheet[0]][sheet[1]]);
    }
    game_close(game);
}

/* Take 1 or 2 from the last of eight counters. From 0 it goes back to the one before, unless that
 * is 0. */
static bool count_down(const struct game *game, const uint64_t *position, size_t count,
                       struct play_visitor visitor, grundy_error *error)
{
    (void)game, (void)error;
    uint64_t after[MAX_WIDTH];
    uint64_t last = position[count - 1];
    memcpy(after, position, sizeof after);
    for (uint64_t taken = 1; taken <= (last ? smaller(last, 2) : position[count - 2] > 0);
         taken++) {
        after[count - 1] = last ? last - taken : position[count - 2];
        if (!visit_play(visitor, (struct play){.after = after, .nafter = count}))
            break;
    }
    return true;
}

static const struct game_class counter_class = {&unspelled, .each_option = count_down};

TEST(a_long_play_needs_no_recursion)
{
    struct game *game = open_by_options(&counter_class, MAX_WIDTH);
    uint64_t position[MAX_WIDTH] = {UINT64_MAX, [MAX_WIDTH - 1] = 500000};
    assert_int_equal(solve(game, position), 500000 % 3);
    assert_int_equal(game->searched.outside.count, 500001);
    game_close(game);
}

TEST(a_position_that_recurs_is_named)
{
    struct game *game = open_by_options(&counter_class, MAX_WIDTH);
    grundy_error error;
    assert_false(search_in_budget(game, (uint64_t[]){1, 2, 3, 4, 5, 6, 7, 90}, MAX_WIDTH, &error));
    assert_int_equal(error.status, GRUNDY_BAD_INPUT);
    require(strstr(error.message, "position 1 2 3 4 5 6 7 7,"), "%s\n", error.message);
    assert_int_equal(game->searched.outside.count, 0);
    game_close(game);
}

TEST(a_search_past_a_limit_leaves_the_table_as_it_was)
{
    for (enum bound bound = BOUND_BY_HEAP; bound <= BOUND_BY_MEMORY; bound++) {
        struct game *game = open_by_options(&counter_class, MAX_WIDTH);
        struct meter tight = search_meter(game, bound == BOUND_BY_HEAP ? 100000 : NO_BUDGET);
        game->settings.max_memory_nbytes = bound == BOUND_BY_MEMORY ? 300000 : UINT64_MAX;
        uint64_t position[MAX_WIDTH] = {UINT64_MAX, [MAX_WIDTH - 1] = 1000};
        grundy_error error;
        assert_int_equal(solve(game, position), 1);
        position[MAX_WIDTH - 1] = 5000;
        assert_false(search_within(game, position, MAX_WIDTH, &tight, &error));
        assert_true(error.status == GRUNDY_OUT_OF_REACH &&
                    meter_is_spent(&tight) == (bound == BOUND_BY_HEAP));
        for (uint64_t n = 0; n <= 5000; n++) {
            uint32_t cell = store_get(
                &game->searched, (uint64_t[MAX_WIDTH]){UINT64_MAX, [MAX_WIDTH - 1] = n}, MAX_WIDTH);
            assert_int_equal(cell, n <= 1000 ? CELL_KNOWN | n % 3 : 0);
        }
        game->settings.max_memory_nbytes = UINT64_MAX;
        assert_int_equal(solve(game, position), 2);
        game_close(game);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(options_that_are_sums_match_a_plain_table),
        cmocka_unit_test(a_long_play_needs_no_recursion),
        cmocka_unit_test(a_position_that_recurs_is_named),
        cmocka_unit_test(a_search_past_a_limit_leaves_the_table_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
