#include <errno.h>
#include <glob.h>
#include <poll.h>
#include <pthread.h>
#include <unistd.h>

#include "test.h"

#define OPTIONS(...) ((const char *const[]){__VA_ARGS__, NULL})

static grundy_game *open_game(const char *text, const char *const *options)
{
    grundy_game *game = NULL;
    assert_int_equal(grundy_open(&game, text, options, NULL, NULL), GRUNDY_OK);
    return game;
}

static int collect(void *context, const char *bytes, size_t nbytes)
{
    return !buffer_printf(context, "%.*s", (int)nbytes, bytes);
}

static int refuse(void *context, const char *bytes, size_t nbytes)
{
    (void)context, (void)bytes, (void)nbytes;
    return ENOSPC;
}

TEST(a_position_may_be_integers_or_texts)
{
    grundy_game *game = open_game("wand", NULL);
    grundy_answer answer;
    assert_int_equal(grundy_solve(game, (uint64_t[]){0, 0, 0, 4}, 4, &answer, NULL), GRUNDY_OK);
    assert_true(answer.wins && answer.has_value && answer.value == 1);
    assert_string_equal(answer.move, "0 0 0 -4");
    assert_int_equal(grundy_solve(game, (uint64_t[]){0, UINT64_MAX, 0, 0}, 4, &answer, NULL),
                     GRUNDY_OK);
    assert_string_equal(answer.move, "-");
    assert_int_equal(grundy_solve_decimal(game, OPTIONS("0", "+200000000000000000000000", "0", "0"),
                                          4, &answer, NULL),
                     GRUNDY_OK);
    assert_int_equal(answer.value, 2);
    assert_int_equal(grundy_solve(game, (uint64_t[]){1}, 1, &answer, NULL), GRUNDY_BAD_ARGUMENT);
    assert_int_equal(grundy_solve_decimal(game, OPTIONS("0", "-1", "0", "0"), 4, &answer, NULL),
                     GRUNDY_BAD_ARGUMENT);
    grundy_close(game);
}

TEST(an_outcome_is_given_where_the_value_is_out_of_reach)
{
    grundy_game *game = open_game("vector:data/rules/chessboard.txt", OPTIONS("max-heap", "50"));
    grundy_answer answer;
    grundy_period period;
    assert_int_equal(grundy_solve(game, (uint64_t[]){1002, 0}, 2, &answer, NULL), GRUNDY_OK);
    assert_true(answer.wins && !answer.has_value);
    assert_int_equal(grundy_find_period(game, GRUNDY_VALUES, &period, NULL), GRUNDY_OK);
    assert_true(!period.proved && period.searched_to == 50);
    assert_int_equal(grundy_find_period(game, GRUNDY_OUTCOMES, &period, NULL), GRUNDY_OK);
    assert_true(period.proved && period.ncounters == 2 && period.period[1] == 4);
    grundy_close(game);
}

TEST(a_proof_comes_with_its_figures_or_a_reason)
{
    const grundy_output none = {0};
    grundy_game *game = open_game("move x -> x - 1; move x -> x / 2 if x > 0", NULL);
    grundy_proof proof;
    assert_int_equal(grundy_prove(game, NULL, none, none, &proof, NULL), GRUNDY_OK);
    assert_true(proof.by == GRUNDY_BY_AUTOMATON && proof.sequence == GRUNDY_VALUES);
    assert_true(proof.base == 2 && proof.nstates == 10 && !*proof.reason);
    assert_int_equal(grundy_prove(game, NULL, none, none, NULL, NULL), GRUNDY_BAD_ARGUMENT);
    grundy_close(game);
    game = open_game("wythoff", NULL);
    assert_int_equal(grundy_prove(game, OPTIONS("print", "grundy"), none, none, &proof, NULL),
                     GRUNDY_OK);
    assert_int_equal(proof.by, GRUNDY_UNPROVED);
    assert_string_equal(proof.reason, "only the outcomes have a theorem");
    grundy_close(game);
}

TEST(errors_are_values_and_leave_the_game_usable)
{
    grundy_game *game = open_game("sub:squares", OPTIONS("max-heap", "100"));
    grundy_game *other = game;
    grundy_error error;
    struct buffer text = {0};
    assert_int_equal(grundy_open(&other, "chess", NULL, NULL, &error), GRUNDY_BAD_ARGUMENT);
    assert_null(other);
    assert_int_equal(grundy_open(&other, "nim", OPTIONS("print"), NULL, &error),
                     GRUNDY_BAD_ARGUMENT);
    assert_int_equal(grundy_solve(NULL, NULL, 0, NULL, &error), GRUNDY_BAD_ARGUMENT);
    assert_int_equal(
        grundy_eval_buffer(game, "", 0, OPTIONS("max-heap", "5"), NULL, NULL, NULL, &error),
        GRUNDY_BAD_ARGUMENT);
    assert_int_equal(grundy_eval_file(game, "no/such/file", NULL, NULL, NULL, NULL, &error),
                     GRUNDY_SYSTEM_ERROR);
    assert_int_equal(grundy_eval_buffer(game, "4 5\n", 4, NULL, refuse, NULL, NULL, &error),
                     GRUNDY_SYSTEM_ERROR);
    assert_int_equal(
        grundy_eval_buffer(game, "4 5\n4 101\n", 10, NULL, collect, &text, NULL, &error),
        GRUNDY_OUT_OF_REACH);
    assert_true(error.line == 2 && error.column == 3 &&
                !strncmp(error.message, "<buffer>:2:3: ", 14));
    assert_int_equal(grundy_eval_buffer(game, "4 5", 3, OPTIONS("print", "grundy"), collect, &text,
                                        NULL, &error),
                     GRUNDY_OK);
    assert_string_equal(text.bytes, "1\n2\n");
    buffer_free(&text);
    grundy_close(game);
}

TEST(a_file_is_mapped_only_on_request_and_records_add_up)
{
    grundy_game *game = open_game("wand", OPTIONS("print", "count"));
    grundy_record record = {0};
    assert_int_equal(grundy_eval_file(game, "data/wand.txt", NULL, refuse, NULL, &record, NULL),
                     GRUNDY_OK);
    grundy_record first = record;
    assert_int_equal(grundy_eval_file(game, "data/wand.txt", OPTIONS("reader", "auto"), NULL, NULL,
                                      &record, NULL),
                     GRUNDY_OK);
    assert_true(!first.mapped && record.mapped && first.nwins > 0);
    assert_true(record.nwins == 2 * first.nwins && record.nbytes == 2 * first.nbytes);
    grundy_close(game);
}

TEST(misere_play_is_chosen_when_the_game_is_opened)
{
    grundy_game *normal = open_game("sub:2,5", OPTIONS("misere", "no"));
    grundy_game *misere = open_game("sub:2,5", OPTIONS("misere", "yes"));
    const char *const *heaps = OPTIONS("700000000000000000000000000000", "0");
    grundy_answer answer;
    struct buffer text = {0};
    assert_int_equal(grundy_solve_decimal(normal, heaps, 2, &answer, NULL), GRUNDY_OK);
    assert_true(!answer.wins && answer.has_value);
    assert_int_equal(grundy_solve_decimal(misere, heaps, 2, &answer, NULL), GRUNDY_OK);
    assert_true(answer.wins && !answer.has_value);
    assert_string_equal(answer.move, "1 5");
    assert_int_equal(grundy_eval_buffer(normal, "0 0\n2 0", 7, NULL, collect, &text, NULL, NULL),
                     GRUNDY_OK);
    assert_int_equal(grundy_eval_buffer(misere, "0 0\n2 0", 7, NULL, collect, &text, NULL, NULL),
                     GRUNDY_OK);
    assert_string_equal(text.bytes, "0\n1\n1\n0\n");
    assert_int_equal(
        grundy_eval_buffer(normal, "0 0", 3, OPTIONS("misere", "yes"), NULL, NULL, NULL, NULL),
        GRUNDY_BAD_ARGUMENT);
    buffer_free(&text);
    grundy_close(normal);
    grundy_close(misere);
}

TEST(misere_play_has_no_values_or_periods_and_needs_a_rule)
{
    grundy_game *game = open_game("nim", OPTIONS("misere", "yes"));
    grundy_period period;
    assert_int_equal(
        grundy_eval_buffer(game, "0 0", 3, OPTIONS("print", "grundy"), NULL, NULL, NULL, NULL),
        GRUNDY_BAD_ARGUMENT);
    assert_int_equal(grundy_find_period(game, GRUNDY_OUTCOMES, &period, NULL), GRUNDY_BAD_ARGUMENT);
    grundy_close(game);
    assert_int_equal(grundy_open(&game, "nim", OPTIONS("misere", "maybe"), NULL, NULL),
                     GRUNDY_BAD_ARGUMENT);
    assert_int_equal(grundy_open(&game, "kayles", OPTIONS("draws", "yes"), NULL, NULL),
                     GRUNDY_BAD_ARGUMENT);
}

static size_t count_threads(void)
{
    glob_t tasks;
    size_t count = glob("/proc/self/task/*", 0, NULL, &tasks) == 0 ? tasks.gl_pathc : 0;
    globfree(&tasks);
    return count;
}

static void watch_threads(void *context, const char *task, uint64_t done, uint64_t total)
{
    (void)task, (void)done, (void)total;
    size_t *most = context;
    *most = larger(*most, count_threads());
}

/* How many threads an evaluation adds to the process, in a game that may use two. */
static size_t threads_started_by(const char *text, const char *threads)
{
    size_t before = count_threads();
    size_t most = before;
    grundy_game *game = NULL;
    assert_int_equal(grundy_open(&game, "officers", OPTIONS("threads", "2"),
                                 &(grundy_observer){NULL, watch_threads, &most}, NULL),
                     GRUNDY_OK);
    assert_int_equal(grundy_eval_buffer(game, text, strlen(text), OPTIONS("threads", threads), NULL,
                                        NULL, NULL, NULL),
                     GRUNDY_OK);
    grundy_close(game);
    return larger(most, count_threads()) - before;
}

/* OpenMP keeps its threads, so no test before this one may start any. */
TEST(one_thread_starts_no_other_when_a_table_grows)
{
    assert_int_equal(threads_started_by("30000 5\n", "1"), 0);
    assert_int_equal(threads_started_by("7 5\n30000 5\n", "1"), 0);
    assert_true(threads_started_by("30000 5\n", "2") > 0);
}

enum { NCALLERS = 4, NQUERIES = 600 };

struct caller {
    grundy_game *game;
    uint64_t seed;
    uint64_t values[NQUERIES];
    struct buffer answers;
};

/* The heaps rise, so that the table grows while others are reading it. */
static void *call(void *context)
{
    struct caller *caller = context;
    struct random random = {caller->seed};
    for (uint64_t i = 0; i < NQUERIES; i++) {
        char line[64];
        uint64_t heaps[] = {pick(&random, 2, 2 + 50 * i), pick(&random, 0, 50 * i)};
        int nbytes = snprintf(line, sizeof line, "%" PRIu64 " %" PRIu64, heaps[0], heaps[1]);
        grundy_answer answer = {0};
        grundy_solve(caller->game, heaps, 2, &answer, NULL);
        caller->values[i] = answer.value;
        grundy_eval_buffer(caller->game, line, (size_t)nbytes, OPTIONS("print", "move"), collect,
                           &caller->answers, NULL, NULL);
    }
    return NULL;
}

TEST(threads_may_share_a_game)
{
    grundy_game *shared = open_game("officers", NULL);
    grundy_game *private = open_game("officers", NULL);
    struct caller *callers = allocate(NCALLERS, sizeof *callers);
    pthread_t threads[NCALLERS];
    for (size_t i = 0; i < NCALLERS; i++) {
        callers[i] = (struct caller){.game = shared, .seed = i};
        assert_int_equal(pthread_create(&threads[i], NULL, call, &callers[i]), 0);
    }
    for (size_t i = 0; i < NCALLERS; i++) {
        struct caller alone = {.game = private, .seed = i};
        call(&alone);
        assert_int_equal(pthread_join(threads[i], NULL), 0);
        assert_memory_equal(callers[i].values, alone.values, sizeof alone.values);
        assert_string_equal(callers[i].answers.bytes, alone.answers.bytes);
        assert_true(alone.answers.nbytes > 4 * (size_t)NQUERIES);
        buffer_free(&callers[i].answers);
        buffer_free(&alone.answers);
    }
    free(callers);
    grundy_close(shared);
    grundy_close(private);
}

struct piped {
    grundy_game *game;
    char path[32];
    struct buffer answers;
};

static void *evaluate_pipe(void *context)
{
    struct piped *piped = context;
    grundy_eval_file(piped->game, piped->path, NULL, collect, &piped->answers, NULL, NULL);
    return NULL;
}

TEST(a_reader_that_waits_does_not_hold_up_the_game)
{
    int ends[2];
    struct piped piped = {.game = open_game("sub:2,5", NULL)};
    assert_int_equal(pipe(ends), 0);
    snprintf(piped.path, sizeof piped.path, "/dev/fd/%d", ends[0]);
    assert_int_equal(write(ends[1], "7 ", 2), 2);
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, evaluate_pipe, &piped), 0);
    while (poll(&(struct pollfd){ends[0], POLLIN, 0}, 1, 0) > 0)
        sched_yield();

    grundy_answer answer;
    alarm(60); /* ends the test if it hangs */
    assert_int_equal(grundy_solve(piped.game, (uint64_t[]){7}, 1, &answer, NULL), GRUNDY_OK);
    alarm(0);
    assert_true(write(ends[1], "2\n", 2) == 2 && close(ends[1]) == 0 &&
                pthread_join(thread, NULL) == 0);
    assert_string_equal(piped.answers.bytes, "1\n");
    close(ends[0]);
    buffer_free(&piped.answers);
    grundy_close(piped.game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_thread_starts_no_other_when_a_table_grows),
        cmocka_unit_test(a_position_may_be_integers_or_texts),
        cmocka_unit_test(an_outcome_is_given_where_the_value_is_out_of_reach),
        cmocka_unit_test(a_proof_comes_with_its_figures_or_a_reason),
        cmocka_unit_test(errors_are_values_and_leave_the_game_usable),
        cmocka_unit_test(a_file_is_mapped_only_on_request_and_records_add_up),
        cmocka_unit_test(misere_play_is_chosen_when_the_game_is_opened),
        cmocka_unit_test(misere_play_has_no_values_or_periods_and_needs_a_rule),
        cmocka_unit_test(threads_may_share_a_game),
        cmocka_unit_test(a_reader_that_waits_does_not_hold_up_the_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
