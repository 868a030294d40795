#include "test.h"

#include "games/search/sparse_search.h"

enum { SIDE = 40 };

static const grundy_observer nobody;

static struct sparse_search search_by(option_finder *find_option, const void *rules)
{
    return (struct sparse_search){find_option, rules, UINT64_MAX, UINT64_MAX, .observer = &nobody};
}

static uint64_t solve(struct sparse_table *table, struct sparse_search *search,
                      const uint64_t *position)
{
    grundy_error error;
    require(sparse_solve(table, search, position, &error), "%s\n", error.message);
    return *sparse_table_find(table, position);
}

/* Take a row out of a sheet and leave the two parts, or cut off some columns; 1 by 1 may go whole.
 */
static bool cut_sheet(const void *rules, const uint64_t *sheet, struct sparse_option *option)
{
    (void)rules;
    uint64_t move = option->move;
    if (move < sheet[0])
        *option = (struct sparse_option){move, 2, {move, sheet[1], sheet[0] - move - 1, sheet[1]}};
    else
        *option = (struct sparse_option){
            move, sheet[0] != 1 || sheet[1] != 1, {sheet[0], move - sheet[0]}};
    return move < sheet[0] + sheet[1];
}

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
    struct sparse_table table = {.width = 2};
    struct sparse_search search = search_by(cut_sheet, NULL);
    for (int n = 0; n < 5000; n++) {
        uint64_t sheet[] = {pick(&random, 0, SIDE - 1), pick(&random, 0, SIDE - 1)};
        assert_int_equal(solve(&table, &search, sheet), values[sheet[0]][sheet[1]]);
    }
    sparse_table_free(&table);
}

/* Take 1 or 2 from the last of eight counters. The rules are a number that 0 leads back to, if any.
 */
static bool count_down(const void *rules, const uint64_t *position, struct sparse_option *option)
{
    const uint64_t *again = rules;
    uint64_t last = position[MAX_WIDTH - 1];
    option->ncomponents = 1;
    memcpy(option->numbers, position, MAX_WIDTH * sizeof *position);
    option->numbers[MAX_WIDTH - 1] = last || !again ? last - option->move - 1 : *again;
    return option->move < smaller(last, 2) || (again && option->move == 0);
}

TEST(a_long_play_needs_no_recursion)
{
    struct sparse_table table = {.width = MAX_WIDTH};
    struct sparse_search search = search_by(count_down, NULL);
    uint64_t position[MAX_WIDTH] = {UINT64_MAX, [MAX_WIDTH - 1] = 500000};
    assert_int_equal(solve(&table, &search, position), 500000 % 3);
    assert_int_equal(table.count, 500001);
    sparse_table_free(&table);
}

TEST(a_position_that_recurs_is_named)
{
    struct sparse_table table = {.width = MAX_WIDTH};
    struct sparse_search search = search_by(count_down, &(uint64_t){7});
    grundy_error error;
    assert_false(sparse_solve(&table, &search, (uint64_t[]){1, 2, 3, 4, 5, 6, 7, 90}, &error));
    assert_int_equal(error.status, GRUNDY_BAD_INPUT);
    require(strstr(error.message, "position 1 2 3 4 5 6 7 7,"), "%s\n", error.message);
    assert_int_equal(table.count, 0);
    sparse_table_free(&table);
}

TEST(a_search_past_a_limit_leaves_the_table_as_it_was)
{
    for (enum bound bound = BOUND_BY_HEAP; bound <= BOUND_BY_MEMORY; bound++) {
        struct sparse_table table = {.width = MAX_WIDTH};
        struct sparse_search ample = search_by(count_down, NULL);
        struct sparse_search tight = ample;
        *(bound == BOUND_BY_HEAP ? &tight.max_positions : &tight.max_nbytes) =
            bound == BOUND_BY_HEAP ? 3999 : 300000;
        uint64_t position[MAX_WIDTH] = {[MAX_WIDTH - 1] = 1000};
        grundy_error error;
        assert_int_equal(solve(&table, &tight, position), 1);
        position[MAX_WIDTH - 1] = 5000;
        assert_false(sparse_solve(&table, &tight, position, &error));
        assert_true(error.status == GRUNDY_OUT_OF_REACH && tight.bound == bound);
        for (uint64_t n = 0; n <= 5000; n++) {
            const uint64_t *value =
                sparse_table_find(&table, (uint64_t[MAX_WIDTH]){[MAX_WIDTH - 1] = n});
            assert_true(n <= 1000 ? value && *value == n % 3 : !value);
        }
        assert_int_equal(solve(&table, &ample, position), 2);
        sparse_table_free(&table);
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
