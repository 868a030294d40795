#include "games/vector/vector.h"
#include "oracle.h"

enum { MAX_WEIGHT = 140 };

static int8_t searched[MAX_WEIGHT + 1][MAX_WEIGHT / 2 + 1][MAX_WEIGHT / 3 + 1][MAX_WEIGHT / 4 + 1];

/* From the rules as they are told, not from the list of vectors. */
static int search(int *sticks)
{
    int8_t *memo = &searched[sticks[1]][sticks[2]][sticks[3]][sticks[4]];
    unsigned seen = 0;
    for (int length = 1; length <= 4 && !*memo; length++) {
        if (sticks[length] >= length) {
            sticks[length] -= length;
            seen |= 1U << search(sticks);
            sticks[length] += length;
        }
        for (int part = 1; 2 * part <= length && sticks[length] > 0; part++) {
            sticks[length]--, sticks[part]++, sticks[length - part]++;
            seen |= 1U << search(sticks);
            sticks[length]++, sticks[part]--, sticks[length - part]--;
        }
    }
    if (!*memo)
        *memo = (int8_t)(1 + lowest_bit(~seen));
    return *memo - 1;
}

TEST(both_solvers_and_the_closed_form_match_a_plain_search)
{
    struct settings settings = settings_default();
    struct game *formula = open_held("wand", &settings);
    settings.solver = SOLVER_TABLE;
    struct game *table = open_held("wand", &settings);
    const uint64_t corner[] = {MAX_WEIGHT, MAX_WEIGHT / 2, MAX_WEIGHT / 3, MAX_WEIGHT / 4};
    uint64_t x[4] = {0};
    uint64_t npositions = 0;
    do {
        if (x[0] + 2 * x[1] + 3 * x[2] + 4 * x[3] > MAX_WEIGHT)
            continue;
        int value = search((int[]){0, (int)x[0], (int)x[1], (int)x[2], (int)x[3]});
        assert_int_equal(wand_closed_form(x[0], x[1], x[2], x[3]), value);
        assert_int_equal(value_of(formula, NEED_VALUE, x), value);
        assert_int_equal(value_of(table, NEED_VALUE, x), value);
        assert_int_equal((x[0] + x[2]) % 2 != (x[1] + x[3]) % 3, value != 0);
        npositions++;
    } while (box_next(4, corner, x));
    assert_int_equal(npositions, 777522);
    assert_int_equal(((struct vector_game *)table)->table.npositions, 777522);
    close_held(formula);
    close_held(table);
}

TEST(the_closed_form_obeys_the_mex_rule_on_the_box)
{
    const uint64_t corner[] = {2, 4, 8, 6};
    uint64_t x[4] = {0};
    uint64_t npositions = 0;
    do {
        unsigned seen = 0;
        for (size_t m = 0; m < COUNT_OF(wand_rules); m++) {
            uint64_t y[4];
            for (size_t i = 0; i < 4; i++)
                y[i] = x[i] + (uint64_t)wand_rules[m][i];
            if ((int64_t)(y[0] | y[1] | y[2] | y[3]) >= 0)
                seen |= 1U << wand_closed_form(y[0], y[1], y[2], y[3]);
        }
        assert_int_equal(wand_closed_form(x[0], x[1], x[2], x[3]), lowest_bit(~seen));
        npositions++;
    } while (box_next(4, corner, x));
    assert_int_equal(npositions, 945);
}

TEST(the_proof_rejects_any_one_wrong_value)
{
    struct settings settings = settings_default();
    struct vector_game *wand = (struct vector_game *)open_held("wand", &settings);
    struct formula *formula = &wand->formulas[NEED_VALUE];
    uint64_t corner[MAX_WIDTH];
    assert_int_equal(formula_proof_box(formula, &wand->rules, corner), 945);
    for (size_t i = 0; i < formula_size(formula); i++) {
        formula->values[i] ^= 1;
        assert_false(formula_is_proved(formula, &wand->rules, &wand->game));
        formula->values[i] ^= 1;
    }
    assert_true(formula_is_proved(formula, &wand->rules, &wand->game));
    close_held(&wand->game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_solvers_and_the_closed_form_match_a_plain_search),
        cmocka_unit_test(the_closed_form_obeys_the_mex_rule_on_the_box),
        cmocka_unit_test(the_proof_rejects_any_one_wrong_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
