#include "test.h"

#include "games/box.h"
#include "games/search/searched.h"
#include "games/search/slide.h"

static void add_line(struct random *random, struct buffer *text, unsigned width)
{
    static const char *const ends[] = {"a", "a / 2", "z",         "min(a, z)",
                                       "3", "a % 7", "z / 3 + 1", "1e18"};
    static const char *const starts[] = {"1", "1", "2", "a / 3 + 1", "z % 3 + 1"};
    static const char *const names[] = {"z", "(a, z)", "(a, b, z)"};
    const bool has_loop = !one_in(random, 5);
    const uint64_t moved = pick(random, 0, width - 1);
    struct buffer line = {0};
    assert_true(buffer_printf(&line, "move %s -> %s", names[width - 1], width > 1 ? "(" : ""));
    for (unsigned i = 0; i < width; i++)
        assert_true(buffer_printf(&line, "%s%c - %" PRIu64 " * %c", i ? ", " : "",
                                  i + 1 == width ? 'z' : "ab"[i], pick(random, i == moved, 2),
                                  has_loop ? 'i' : '1'));
    assert_true(buffer_printf(&line, "%s%s", width > 1 ? ")" : "",
                              one_in(random, 3) ? " if (a + z) % 5 > 1" : ""));
    if (has_loop)
        assert_true(buffer_printf(&line, " for i in %s..%s",
                                  starts[pick(random, 0, COUNT_OF(starts) - 1)],
                                  ends[pick(random, 0, COUNT_OF(ends) - 1)]));
    for (char *at = line.bytes; width == 1 && (at = strchr(at, 'a'));)
        *at = 'z';
    assert_true(buffer_printf(text, "%s\n", line.bytes));
    buffer_free(&line);
}

TEST(sliding_windows_give_what_the_search_does)
{
    static const uint64_t sides[] = {700, 40, 12};
    struct random random = {1};
    struct buffer text = {0};
    for (unsigned n = 0; n < 300; n++) {
        const unsigned width = 1 + n % 3;
        struct settings settings = settings_default();
        grundy_error error;
        uint64_t corner[MAX_WIDTH];
        uint64_t at[MAX_WIDTH] = {0};
        settings.solver = SOLVER_TABLE;
        settings.misere = n % 4 == 0;
        text.nbytes = 0;
        for (uint64_t nlines = pick(&random, 1, 3); nlines > 0; nlines--)
            add_line(&random, &text, width);
        struct game *slid = open_held(text.bytes, &settings);
        struct game *searched = open_held(text.bytes, &settings);
        struct meter meter = search_meter(slid, DEFAULT_BUDGET);
        for (int round = 0; round < 2; round++) {
            for (unsigned i = 0; i < width; i++)
                corner[i] = pick(&random, 0, sides[width - 1]);
            require(slide_cost(slid, corner) < UINT64_MAX && slide_to(slid, corner, &meter, &error),
                    "%s", text.bytes);
        }
        do {
            assert_true(search_within(searched, at, width, &meter, &error));
            require(store_get(&slid->searched, at, width) ==
                        store_get(&searched->searched, at, width),
                    "%s", text.bytes);
        } while (box_next(width, corner, at));
        close_held(slid);
        close_held(searched);
    }
    buffer_free(&text);
}

TEST(wythoffs_values_slide_alike_built_in_and_as_lines)
{
    const char *const texts[] = {
        "wythoff",
        "move (a, b) -> (i, b) for i in 0..a - 1; move (a, b) -> (a, i) for i in 0..b - 1; "
        "move (a, b) -> (a - i, b - i) for i in 1..a"};
    const struct settings settings = settings_default();
    uint64_t values[2];
    for (size_t i = 0; i < 2; i++) {
        struct game *game = open_held(texts[i], &settings);
        values[i] = value_of(game, NEED_VALUE, (uint64_t[]){700, 600});
        assert_int_equal(game->swept[0], 700);
        close_held(game);
    }
    assert_true(values[0] == values[1] && values[0] > 0);
}

TEST(a_move_that_stays_or_rises_is_left_to_the_search)
{
    const struct settings settings = settings_default();
    struct game *game = open_held("move x -> x - i for i in 0..x / 2", &settings);
    grundy_error error;
    assert_false(game_value(game, NEED_VALUE, (uint64_t[]){5000}, &(uint64_t){0}, &error));
    require(strstr(error.message, "come back"), "%s\n", error.message);
    close_held(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sliding_windows_give_what_the_search_does),
        cmocka_unit_test(wythoffs_values_slide_alike_built_in_and_as_lines),
        cmocka_unit_test(a_move_that_stays_or_rises_is_left_to_the_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
