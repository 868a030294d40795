/* The sieve's outcomes and moves, against those that the table of values gives. */
#include "differential.h"
#include "games/position.h"
#include "games/subtraction/subtraction_game.h"

enum { MAX_HEAP = 12 * SEGMENT_COUNT + 77 };

static struct settings settings_for(enum solver solver, bool misere)
{
    struct settings settings = settings_default();
    settings.solver = solver;
    settings.misere = misere;
    settings.max_heap = MAX_HEAP;
    return settings;
}

static struct position evaluate(struct game *game, const uint64_t *heap)
{
    struct position position;
    grundy_error error;
    assert_true(position_evaluate(game, heap, 1, NEED_OUTCOME, &position, &error));
    return position;
}

static void compare_heap(struct game *game, struct game *plain, uint64_t heap, bool with_moves)
{
    struct position got = evaluate(game, &heap);
    struct position wanted = evaluate(plain, &heap);
    require(got.verdict.wins == wanted.verdict.wins, "at %" PRIu64 "\n", heap);
    for (struct play play = {0}; with_moves; play.move.choice++) {
        struct play plain_play = play;
        with_moves = position_find_play(game, &got, &play);
        assert_int_equal(with_moves, position_find_play(plain, &wanted, &plain_play));
        assert_int_equal(play.move.choice, plain_play.move.choice);
    }
}

/* Asks for `first`, and then for every heap. Returns what became of the sieve, without its lists.
 */
static struct loss_sieve compare_games(const char *text, bool misere, uint64_t first)
{
    struct settings settings = settings_for(SOLVER_AUTO, misere);
    struct settings plain_settings = settings_for(SOLVER_TABLE, misere);
    settings.threads = 3;
    struct game *game = open_held(text, &settings);
    struct game *plain = open_held(text, &plain_settings);
    compare_heap(game, plain, first, true);
    for (uint64_t heap = 0; heap <= MAX_HEAP; heap++)
        compare_heap(game, plain, heap, heap < 300 || heap % 97 == 0);
    uint64_t value = 0;
    assert_false(game_peek(game, NEED_OUTCOME, &(uint64_t){MAX_HEAP + 1}, &value) &&
                 ((struct subtraction *)game)->sieve.count);
    assert_int_equal(((struct subtraction *)plain)->sieve.count, 0);
    const struct loss_sieve *sieve = &((struct subtraction *)game)->sieve;
    struct loss_sieve summary = {sieve->count, .is_too_dense = sieve->is_too_dense};
    close_held(game);
    close_held(plain);
    return summary;
}

TEST(squares_agree_whether_the_sieve_grows_at_once_or_in_steps)
{
    for (int i = 0; i < 4; i++)
        assert_true(compare_games("sub:squares", i % 2, i / 2 ? MAX_HEAP : 0).count > MAX_HEAP);
}

/* Each amount is `step` times a random number, plus 1. */
static struct loss_sieve compare_set(uint64_t namounts, uint64_t most, uint64_t step)
{
    struct random random = {namounts};
    struct buffer text = {0};
    /* An amount beyond the table rules out a search for a period. */
    buffer_printf(&text, "sub:%d", 2 * MAX_HEAP);
    for (uint64_t i = 0; i < namounts; i++)
        buffer_printf(&text, ",%" PRIu64, step * pick(&random, 0, most / step) + 1);
    struct loss_sieve summary = compare_games(text.bytes, false, MAX_HEAP);
    buffer_free(&text);
    return summary;
}

TEST(scattered_sets_agree_with_fewer_amounts_than_losses_and_with_more)
{
    assert_true(compare_set(200, 3000, 1).count > MAX_HEAP);
    assert_true(compare_set(4000, 6000, 1).count > MAX_HEAP);
    assert_true(compare_set(900, MAX_HEAP, 1).count > MAX_HEAP);
}

TEST(a_dense_sieve_gives_way_to_the_values)
{
    struct loss_sieve odd = compare_set(200, 5000, 2);
    assert_true(odd.is_too_dense && odd.count < MAX_HEAP);
}

TEST(an_early_period_spares_the_sieve)
{
    struct buffer text = {0};
    for (int amount = 1; amount < 400; amount += 2)
        buffer_printf(&text, "%s%d", amount > 1 ? "," : "sub:", amount);
    assert_int_equal(compare_games(text.bytes, false, MAX_HEAP).count, 0);
    buffer_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(squares_agree_whether_the_sieve_grows_at_once_or_in_steps),
        cmocka_unit_test(scattered_sets_agree_with_fewer_amounts_than_losses_and_with_more),
        cmocka_unit_test(a_dense_sieve_gives_way_to_the_values),
        cmocka_unit_test(an_early_period_spares_the_sieve),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
