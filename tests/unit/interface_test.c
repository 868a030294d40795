/* The public functions for solutions, arrays, a setter's work and cancelling. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "output/sink.h"
#include "test.h"

#define OPTIONS(...) ((const char *const[]){__VA_ARGS__, NULL})

static grundy_game *open_text(const char *text, const char *const *options)
{
    grundy_game *game = NULL;
    assert_int_equal(grundy_open(&game, text, options, NULL, NULL), GRUNDY_OK);
    return game;
}

static grundy_input input_of(const char *text)
{
    return (grundy_input){.bytes = text, .nbytes = strlen(text)};
}

TEST(a_solution_has_its_best_move_or_all)
{
    grundy_game *game = open_text("nim", NULL);
    grundy_solution *solution = NULL;
    uint64_t value = 0;
    for (size_t nmoves = 1; nmoves <= 3; nmoves += 2) {
        assert_int_equal(grundy_find_solution(game, OPTIONS("5", "5", "5"), 3,
                                              OPTIONS("all", nmoves > 1 ? "yes" : "no"), &solution,
                                              NULL),
                         GRUNDY_OK);
        assert_int_equal(grundy_solution_outcome(solution), GRUNDY_WIN);
        assert_true(grundy_solution_value(solution, &value) && value == 5);
        assert_string_equal(grundy_solution_move(solution, nmoves - 1), nmoves > 1 ? "3 5" : "1 5");
        assert_null(grundy_solution_move(solution, nmoves));
        grundy_solution_free(solution);
    }
    assert_int_equal(grundy_find_solution(game, OPTIONS("x"), 1, NULL, &solution, NULL),
                     GRUNDY_BAD_ARGUMENT);
    assert_null(solution);
    grundy_close(game);
}

/* Gives the GAME text, which ends in the new file's path. */
static char *with_file(char *text, const char *content)
{
    int descriptor = mkstemp(strchr(text, '/'));
    assert_int_equal(write(descriptor, content, strlen(content)), strlen(content));
    close(descriptor);
    return text;
}

TEST(a_draw_never_looks_like_a_loss)
{
    char text[] = "graph:/tmp/grundy-test-XXXXXX";
    grundy_game *game = open_text(with_file(text, "1 2\n2 1\n3 4\n"), OPTIONS("draws", "yes"));
    grundy_answer answer;
    grundy_solution *solution = NULL;
    grundy_error error;
    unlink(grundy_game_file(text));
    assert_int_equal(grundy_solve(game, &(uint64_t){1}, 1, &answer, &error), GRUNDY_BAD_ARGUMENT);
    assert_non_null(strstr(error.message, "grundy_find_solution"));
    assert_int_equal(grundy_solve_decimal(game, OPTIONS("2"), 1, &answer, NULL),
                     GRUNDY_BAD_ARGUMENT);
    assert_int_equal(grundy_find_solution(game, OPTIONS("1"), 1, NULL, &solution, NULL), GRUNDY_OK);
    assert_int_equal(grundy_solution_outcome(solution), GRUNDY_DRAW);
    assert_int_equal(grundy_solve(game, &(uint64_t){4}, 1, &answer, NULL), GRUNDY_OK);
    assert_false(answer.wins);
    grundy_solution_free(solution);
    grundy_close(game);
}

TEST(an_output_is_neither_read_nor_the_file_of_the_game)
{
    char text[] = "sub:@/tmp/grundy-test-XXXXXX";
    const char *path = grundy_game_file(with_file(text, "2 5 7\n"));
    const char *const *options = OPTIONS("output", "/dev/null", "output", path);
    grundy_game *games[] = {open_text(text, NULL), open_text("nim", OPTIONS("layout", "lines")),
                            NULL};
    const grundy_status statuses[] = {
        grundy_generate(games[0], options, (grundy_output){0}, NULL),
        grundy_eval_file(games[1], path, options, NULL, NULL, NULL, NULL),
        grundy_open(&games[2], text, options, NULL, NULL), grundy_spare_input(path, options, NULL)};
    assert_int_equal(grundy_eval_file(games[1], path, NULL, NULL, NULL, NULL, NULL), GRUNDY_OK);
    assert_int_equal(grundy_spare_input("/dev/null", options, NULL), GRUNDY_OK);
    unlink(path);
    for (size_t i = 0; i < sizeof statuses / sizeof *statuses; i++)
        assert_int_equal(statuses[i], GRUNDY_INPUT_IS_OUTPUT);
    grundy_close(games[0]);
    grundy_close(games[1]);
}

TEST(the_subtasks_of_a_list_add_up_and_replace_those_of_the_game)
{
    char text[] = "problem:/tmp/grundy-test-XXXXXX";
    grundy_game *game =
        open_text(with_file(text, "game nim\nread n in 1..9\nsubtask low: n in 1..5\n"
                                  "subtask high: n in 5..9\nput n\nanswer \"W\" \"L\"\n"),
                  OPTIONS("subtask", "low"));
    const char *const *lists[] = {NULL, OPTIONS("subtask", "high"),
                                  OPTIONS("subtask", "low", "subtask", "high")};
    const grundy_input input = input_of("7\n");
    unlink(grundy_game_file(text));
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++) {
        grundy_finding finding = GRUNDY_MALFORMED;
        assert_int_equal(
            grundy_validate(game, &input, 1, lists[i], (grundy_output){0}, &finding, NULL),
            GRUNDY_OK);
        assert_int_equal(finding, i == 1 ? GRUNDY_RIGHT : GRUNDY_WRONG);
    }
    grundy_close(game);
}

TEST(many_rows_agree_with_the_table_on_any_number_of_threads)
{
    enum { LAST = 3000, NROWS = 200000, NCOLUMNS = 3 };
    static uint64_t table[LAST + 1];
    static uint64_t values[NROWS];
    static uint8_t outcomes[NROWS];
    static int16_t numbers[NROWS][NCOLUMNS];
    for (size_t i = 0; i < (size_t)NROWS * NCOLUMNS; i++)
        numbers[i / NCOLUMNS][i % NCOLUMNS] = (int16_t)(i * i % (1 + i / 200));
    grundy_rows rows = {numbers, NROWS, NCOLUMNS, sizeof **numbers, true};
    for (int round = 0; round < 2; round++) {
        grundy_game *game = open_text("officers", NULL);
        assert_int_equal(grundy_solve_many(game, rows, OPTIONS("threads", round ? "3" : "1"),
                                           outcomes, values, NULL),
                         GRUNDY_OK);
        assert_int_equal(grundy_table(game, LAST, NULL, table, NULL), GRUNDY_OK);
        for (size_t i = 0; i < NROWS; i++) {
            uint64_t sum = table[numbers[i][0]] ^ table[numbers[i][1]] ^ table[numbers[i][2]];
            require(values[i] == sum && outcomes[i] == (sum != 0), "row %zu\n", i);
        }
        grundy_close(game);
    }
    grundy_game *game = open_text("nim", NULL);
    grundy_error error;
    numbers[150000][1] = numbers[190000][0] = -1;
    assert_int_equal(grundy_solve_many(game, rows, NULL, outcomes, NULL, &error),
                     GRUNDY_BAD_ARGUMENT);
    assert_int_equal(error.line, 150001);
    grundy_close(game);
}

static grundy_status always_say_yes(void *context, const char *input, size_t nbytes,
                                    grundy_output answers, grundy_error *failure)
{
    (void)context, (void)input, (void)nbytes, (void)failure;
    return answers.write(answers.context, "Yes\n", 4) ? GRUNDY_SYSTEM_ERROR : GRUNDY_OK;
}

TEST(a_setter_can_work_in_memory)
{
    grundy_game *game = open_text("problem:data/problems/set-nim.game", NULL);
    struct buffer text = {0};
    const grundy_output output = {write_to_buffer, &text};
    const grundy_output none = {0};
    grundy_finding finding = GRUNDY_WRONG;
    assert_int_equal(grundy_generate(game, OPTIONS("losing", "1"), output, NULL), GRUNDY_OK);
    grundy_input input = {NULL, text.bytes, text.nbytes};
    assert_int_equal(grundy_validate(game, &input, 1, NULL, none, &finding, NULL), GRUNDY_OK);
    assert_int_equal(finding, GRUNDY_RIGHT);
    const char *const answers[] = {
        [GRUNDY_RIGHT] = "no", [GRUNDY_WRONG] = "Yes", [GRUNDY_MALFORMED] = ""};
    for (size_t i = 0; i < COUNT_OF(answers); i++) {
        assert_int_equal(
            grundy_check(game, input, input_of(answers[i]), NULL, none, &finding, NULL, NULL),
            GRUNDY_OK);
        assert_int_equal(finding, i);
    }
    text.nbytes = 0;
    assert_int_equal(
        grundy_stress(game, NULL, (grundy_solver){always_say_yes, NULL}, output, &finding, NULL),
        GRUNDY_OK);
    assert_int_equal(finding, GRUNDY_WRONG);
    assert_int_equal(text.nbytes, strlen("1\n2\n1\n1\n"));
    buffer_free(&text);
    grundy_close(game);
}

TEST(a_package_that_fails_leaves_nothing)
{
    char parent[] = "/tmp/grundy-test-XXXXXX";
    char folder[sizeof parent + sizeof "/pack"];
    snprintf(folder, sizeof folder, "%s/pack", mkdtemp(parent));
    grundy_game *game = open_text("problem:data/problems/set-nim.game", NULL);
    grundy_packaging packaging = {.folder = folder};
    const grundy_output none = {0};
    grundy_error error;
    assert_int_equal(grundy_package(game, &packaging, NULL, none, &error), GRUNDY_BAD_ARGUMENT);
    assert_non_null(strstr(error.message, "the program"));
    packaging.program = "data/wand.txt";
    assert_int_equal(grundy_package(game, &packaging, NULL, none, &error), GRUNDY_BAD_ARGUMENT);
    assert_non_null(strstr(error.message, "is not grundy"));
    assert_int_equal(grundy_package(game, &packaging, OPTIONS("words", "a,b"), none, &error),
                     GRUNDY_BAD_ARGUMENT);
    assert_non_null(strstr(error.message, "leave out"));
    assert_int_equal(rmdir(parent), 0);
    grundy_close(game);
}

static void cancel_at_progress(void *flag, const char *task, uint64_t done, uint64_t total)
{
    (void)task, (void)done, (void)total;
    int *cancel = flag;
    __atomic_store_n(cancel, cancel[1], __ATOMIC_RELAXED);
}

TEST(cancelled_work_leaves_the_game_usable)
{
    static const struct {
        const char *text, *misere, *numbers[2];
        size_t count;
    } works[] = {{"officers", "no", {"9000"}, 1},
                 {"octal:0.007", "no", {"3000"}, 1},
                 {"sub:3,77,301,1234,5000", "no", {"90000"}, 1},
                 {"sub:1..500,700..9000", "no", {"90000"}, 1},
                 {"kayles", "yes", {"1000"}, 1},
                 {"rules:data/rules/sheet.rules", "no", {"2", "9000"}, 2},
                 {"vector:data/rules/diagonal.txt", "no", {"400", "400"}, 2}};
    size_t ncancelled = 0;
    for (size_t i = 0; i < COUNT_OF(works); i++) {
        int flags[2] = {0, 0}; /* cancel now; and at the next progress */
        const grundy_watcher watcher = {
            .progress = cancel_at_progress, .context = flags, .cancel = flags};
        const char *const *options = OPTIONS("misere", works[i].misere);
        grundy_game *game = NULL;
        grundy_game *fresh = open_text(works[i].text, options);
        grundy_answer got;
        grundy_answer wanted;
        assert_int_equal(grundy_open_watched(&game, works[i].text, options, &watcher, NULL),
                         GRUNDY_OK);
        flags[1] = 1;
        flags[0] = strstr(works[i].text, "rules:") != NULL;
        ncancelled += grundy_solve_decimal(game, works[i].numbers, works[i].count, &got, NULL) ==
                      GRUNDY_CANCELLED;
        flags[0] = flags[1] = 0;
        assert_int_equal(grundy_solve_decimal(game, works[i].numbers, works[i].count, &got, NULL),
                         GRUNDY_OK);
        assert_int_equal(
            grundy_solve_decimal(fresh, works[i].numbers, works[i].count, &wanted, NULL),
            GRUNDY_OK);
        assert_true(got.wins == wanted.wins && got.value == wanted.value);
        assert_string_equal(got.move, wanted.move);
        grundy_close(game);
        grundy_close(fresh);
    }
    assert_int_equal(ncancelled, COUNT_OF(works));
}

static int cancel_at_write(void *flag, const char *bytes, size_t nbytes)
{
    (void)bytes, (void)nbytes;
    *(int *)flag = 1;
    return 0;
}

static grundy_status cancel_and_fail(void *flag, const char *input, size_t nbytes,
                                     grundy_output answers, grundy_error *failure)
{
    (void)answers, (void)failure;
    cancel_at_write(flag, input, nbytes);
    return GRUNDY_BAD_INPUT;
}

TEST(a_listing_a_picture_and_a_shrinking_can_be_cancelled)
{
    int flag = 0;
    const grundy_watcher watcher = {.cancel = &flag};
    const grundy_output output = {cancel_at_write, &flag};
    grundy_game *game = NULL;
    assert_int_equal(grundy_open_watched(&game, "nim", NULL, &watcher, NULL), GRUNDY_OK);
    assert_int_equal(grundy_write_table(game, OPTIONS("to", "1000000"), output, NULL),
                     GRUNDY_CANCELLED);
    assert_int_equal(
        grundy_write_plot(game, OPTIONS("to", "1000"), output, &(grundy_plotter){0}, NULL),
        GRUNDY_CANCELLED);
    grundy_close(game);
    flag = 0;
    assert_int_equal(
        grundy_open_watched(&game, "problem:data/problems/nim.game", NULL, &watcher, NULL),
        GRUNDY_OK);
    assert_int_equal(grundy_stress(game, NULL, (grundy_solver){cancel_and_fail, &flag}, output,
                                   &(grundy_finding){0}, NULL),
                     GRUNDY_CANCELLED);
    grundy_close(game);
}

/* The budget starts again with each line, which must not put off the next poll. */
TEST(validating_short_lines_can_be_cancelled)
{
    int flag = 0;
    const grundy_watcher watcher = {.cancel = &flag};
    static char text[1 << 20] = "";
    for (size_t i = 0; i + 2 < sizeof text; i += 2)
        memcpy(text + i, "1\n", 3);
    const grundy_input input = input_of(text);
    char name[] = "problem:/tmp/grundy-test-XXXXXX";
    with_file(name, "game nim\nrepeat until eof\nread a in 1..5\nput a\n"
                    "answer \"W\" \"L\"\nend\n");
    grundy_game *game = NULL;
    grundy_finding finding = GRUNDY_MALFORMED;
    assert_int_equal(grundy_open_watched(&game, name, NULL, &watcher, NULL), GRUNDY_OK);
    unlink(grundy_game_file(name));
    const grundy_output none = {0};
    assert_int_equal(grundy_validate(game, &input, 1, NULL, none, &finding, NULL), GRUNDY_OK);
    assert_int_equal(finding, GRUNDY_RIGHT);
    flag = 1;
    assert_int_equal(grundy_validate(game, &input, 1, NULL, none, &finding, NULL),
                     GRUNDY_CANCELLED);
    grundy_close(game);
}

TEST(a_count_has_two_halves_and_can_be_cancelled)
{
    int flag = 0;
    const grundy_watcher watcher = {.cancel = &flag};
    grundy_game *game = NULL;
    grundy_counts counts;
    assert_int_equal(grundy_open_watched(&game, "nim", NULL, &watcher, NULL), GRUNDY_OK);
    assert_int_equal(grundy_count(game, OPTIONS("to", "3", "heaps", "33"), &counts, NULL),
                     GRUNDY_OK);
    const grundy_counts expected = {{0, 4}, {0, 3}, {0, 1}, {0, 0}};
    assert_memory_equal(&counts, &expected, sizeof counts);
    assert_int_equal(grundy_count(game, OPTIONS("to", "3"), NULL, NULL), GRUNDY_BAD_ARGUMENT);
    flag = 1;
    assert_int_equal(grundy_count(game, OPTIONS("to", "60000", "heaps", "2"), &counts, NULL),
                     GRUNDY_CANCELLED);
    grundy_close(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_solution_has_its_best_move_or_all),
        cmocka_unit_test(a_draw_never_looks_like_a_loss),
        cmocka_unit_test(an_output_is_neither_read_nor_the_file_of_the_game),
        cmocka_unit_test(the_subtasks_of_a_list_add_up_and_replace_those_of_the_game),
        cmocka_unit_test(many_rows_agree_with_the_table_on_any_number_of_threads),
        cmocka_unit_test(a_setter_can_work_in_memory),
        cmocka_unit_test(a_package_that_fails_leaves_nothing),
        cmocka_unit_test(cancelled_work_leaves_the_game_usable),
        cmocka_unit_test(a_listing_a_picture_and_a_shrinking_can_be_cancelled),
        cmocka_unit_test(a_count_has_two_halves_and_can_be_cancelled),
        cmocka_unit_test(validating_short_lines_can_be_cancelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
