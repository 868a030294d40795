/* The plan's tests, against solutions with planted bugs. */
#include "test.h"

#include "base/options/options.h"
#include "jobs/evaluate.h"
#include "jobs/jobs.h"
#include "planted.h"
#include "problem/generate/generate.h"
#include "problem/plan/plan.h"
#include "problem/validate/validate.h"

#ifndef NSEEDS
#define NSEEDS 3
#endif

#define ANSWER "answer \"W\" \"L\"\n"
#define TOKENS "read k in 1..20\nread tokens[k] in 1..n\nput tokens\n" ANSWER
#define BIT(bug) (1U << (bug))

enum {
    ANYWHERE = BIT(ALWAYS_WINS) | BIT(ALWAYS_LOSES) | BIT(OTHER_ENDING) | BIT(NONE),
    OF_SIZE = BIT(SMALL_ARRAY) | BIT(QUADRATIC),
    OF_HEAPS = OF_SIZE | BIT(DROPS_LAST) | BIT(SLOW_ON_EQUALS) | BIT(ODD_LEAST) | BIT(EVEN_LEAST) |
               BIT(ODD_EQUAL) | BIT(EVEN_EQUAL),
    OF_WIDTH = BIT(INT32) | BIT(DOUBLE),
    OF_CASES = BIT(KEEPS_STATE) | BIT(FEW_CASES),
};

static const struct contest {
    const char *problem;
    solver_fn *solve;
    uint64_t max_size, max_cases;
    unsigned bugs; /* that can show within its limits */
} contests[] = {
    {"game nim misere\nread n in 1..2e5\nread h[n] in 1..1e9\nput h\n" ANSWER, solve_misere_nim,
     200000, 1, ANYWHERE | OF_HEAPS},
    {"game nim\nread n in 0..1e4\nread h[n] in 1..1e18\nput h\n" ANSWER, solve_nim, 10000, 1,
     ANYWHERE | OF_HEAPS | OF_WIDTH},
    {"game nim\nread t in 1..1e4\nrepeat t\nread n in 1..2e4 total 2e4\nread h[n] in 0..1e18\n"
     "put h\n" ANSWER "end\n",
     solve_nim, 20000, 10000, ANYWHERE | OF_HEAPS | OF_WIDTH | OF_CASES | BIT(CLEARS_ALL)},
    {"read k in 1..100\nread s[k] in 1..2000 distinct\ngame sub:{s}\nread n in 1..100\n"
     "read h[n] in 1..2000\nput h\n" ANSWER,
     solve_set_nim, 100, 1, ANYWHERE | OF_HEAPS},
    {"game wythoff\nread a in 0..1e18, b in 0..1e18\nput a, b\n" ANSWER, solve_wythoff, 0, 1,
     ANYWHERE | OF_WIDTH},
    {"game wythoff\nread t in 1..1000\nrepeat t\nread a in 0..1e18, b in a..1e18\nput a, b\n" ANSWER
     "end\n",
     solve_wythoff, 0, 1000, ANYWHERE | OF_WIDTH | BIT(FEW_CASES)},
    {"read t in 1..1000\nrepeat t\nread n in 2..5000 total 5000\n"
     "read n - 1 rows tree: u in 1..n, v in 1..n\ngame graph 0..n\n"
     "edge parents(u, v, 1), [i for i in 1..n]\n" TOKENS "end\n",
     solve_tree, 5000, 1000, ANYWHERE | OF_SIZE | OF_CASES | BIT(SLOW_ON_STARS) | BIT(CLEARS_ALL)},
    {"read n in 2..3000, m in 1..min(6000, n * (n - 1) / 2)\ngame graph\nrepeat m\n"
     "read u in 1..n, v in 1..n\nedge u, v\nend\n" TOKENS,
     solve_graph, 3000, 1, ANYWHERE | OF_SIZE | BIT(SLOW_ON_STARS)},
    {"game sub:1..3\nread t in 1..100\nrepeat t\nread lamps[1..9999] of \"*.\" total 2e4\n"
     "put [i for i in 1..len(lamps) if lamps[i] == '*']\n" ANSWER "end\n",
     solve_lamps, 9999, 100, ANYWHERE | OF_HEAPS | OF_CASES},
};

/* A problem's plan, with the test at hand and its answers. */
struct walk {
    struct grundy_game game;
    struct settings settings;
    struct plan *plan;
    struct validation validation;
    const struct planned_test *test;
    struct buffer input, answers;
    grundy_error error;
};

static void start(struct walk *walk, const char *text, uint64_t seed)
{
    *walk = (struct walk){.settings = settings_default()};
    walk->settings.threads = 1;
    walk->settings.gen.seed = choice_of(seed);
    walk->game.problem = catalog_open_program(
        program_parse("p", text, strlen(text), DIALECT_PROBLEM, &walk->error), &walk->error);
    require(walk->game.problem, "%s\n", walk->error.message);
    walk->plan = plan_open(walk->game.problem, &walk->settings, &walk->error);
    require(walk->plan && validation_open(&walk->validation, walk->game.problem, &walk->settings,
                                          &walk->error),
            "%s\n", walk->error.message);
}

static struct source source_of(const struct walk *walk)
{
    return (struct source){"test", NULL, walk->input.bytes, walk->input.nbytes};
}

static bool step(struct walk *walk)
{
    require(plan_next(walk->plan, &walk->test, &walk->error), "%s\n", walk->error.message);
    if (!walk->test)
        return false;
    struct sink report = {.is_draft = true};
    walk->input.nbytes = 0;
    assert_true(
        buffer_printf(&walk->input, "%.*s", (int)walk->test->text.nbytes, walk->test->text.bytes));
    assert_true(validate_source(&walk->validation, source_of(walk), &report, &walk->error));
    require(walk->validation.ninvalid == 0, "%s: %s", walk->test->options,
            report.pending.text.bytes);
    buffer_free(&report.pending.text);
    return true;
}

static void answer(struct walk *walk)
{
    struct evaluation evaluation = {
        &walk->settings, {write_to_buffer, .context = &walk->answers}, &(grundy_record){0}};
    walk->answers.nbytes = 0;
    require(evaluate_source(&evaluation, &walk->game, source_of(walk), &walk->error), "%s: %s\n",
            walk->test->options, walk->error.message);
}

static void finish(struct walk *walk)
{
    plan_close(walk->plan);
    validation_close(&walk->validation);
    problem_close(walk->game.problem);
    buffer_free(&walk->input);
    buffer_free(&walk->answers);
}

static void require_all_bounds(struct walk *walk, const char *problem)
{
    struct sink report = {.is_draft = true};
    assert_true(validation_list_unreached(&walk->validation, &report, &walk->error));
    require(report.pending.text.nbytes == 0, "%s%s", problem, report.pending.text.bytes);
}

static bool are_same(const struct buffer *a, const struct buffer *b)
{
    return a->nbytes == b->nbytes && !memcmp(a->bytes, b->bytes, a->nbytes);
}

static bool passes(const struct walk *walk, const struct contest *contest, enum bug bug)
{
    struct submission submission = {bug, contest->max_size, contest->max_cases,
                                    .input = walk->input.bytes};
    const bool is_right =
        submission_run(&submission, contest->solve) && are_same(&submission.output, &walk->answers);
    buffer_free(&submission.output);
    return is_right;
}

static unsigned find_survivors(const struct contest *contest, uint64_t seed)
{
    struct walk walk;
    unsigned survivors = contest->bugs;
    start(&walk, contest->problem, seed);
    for (int i = 0; i < DEFAULT_TESTS; i++) {
        assert_true(step(&walk));
        answer(&walk);
        require(passes(&walk, contest, NO_BUG), "%s%s\n", contest->problem, walk.test->options);
        for (enum bug bug = NO_BUG; bug < NBUGS; bug++)
            if (survivors & BIT(bug) && !passes(&walk, contest, bug))
                survivors &= ~BIT(bug);
    }
    require_all_bounds(&walk, contest->problem);
    finish(&walk);
    return survivors;
}

TEST(the_default_tests_reach_all_bounds_and_catch_all_planted_bugs)
{
    unsigned nmissed = 0;
    for (size_t i = 0; i < COUNT_OF(contests); i++)
        for (uint64_t seed = 1; seed <= NSEEDS; seed++)
            for (unsigned left = find_survivors(&contests[i], seed); left; left &= left - 1) {
                print_error("problem %zu, seed %" PRIu64 ": bug %d passes\n", i, seed,
                            __builtin_ctz(left));
                nmissed++;
            }
    assert_int_equal(nmissed, 0);
}

TEST(bounds_that_exclude_each_other_get_tests_of_their_own)
{
    static const char problem[] =
        "game nim\nrepeat until eof at most 77\n"
        "read a in 0..1e9, b in 0..1e9 - a, c in 0..1e9 - a - b, d in 5..1e9, e in 0..1e9\n"
        "require a + b + c > 1000 and d != e and d + e <= 1e9 + 1e8\nput a, b, c, d, e\n" ANSWER
        "end\n";
    struct walk walk;
    start(&walk, problem, 1);
    for (int i = 0; i < DEFAULT_TESTS; i++)
        assert_true(step(&walk));
    require_all_bounds(&walk, problem);
    finish(&walk);
}

TEST(a_problem_with_few_inputs_gets_each_once)
{
    struct walk walk;
    uint64_t seen = 0;
    start(&walk, "game sub:1,2\nread n in 1..25\nput n\n" ANSWER, 1);
    while (step(&walk)) {
        const uint64_t bit = UINT64_C(1) << strtoul(walk.input.bytes, NULL, 10);
        assert_false(seen & bit);
        seen |= bit;
    }
    assert_int_equal(seen, (1 << 26) - 2);
    finish(&walk);
}

TEST(limits_that_no_file_meets_are_an_error)
{
    struct walk walk;
    start(&walk, "read a in 1..9\nrequire a > 9\n", 1);
    assert_false(plan_next(walk.plan, &walk.test, &walk.error));
    assert_non_null(strstr(walk.error.message, "p:2:"));
    finish(&walk);
}

TEST(rules_with_a_short_reach_get_losses_within_it_and_sizes_beyond_it)
{
    static const char problem[] = "game rules\nmove x -> x - d for d in divisors(x) if d % 7 != 2\n"
                                  "read n in 1..1000\nread h[n] in 1..1e15\nput h\n" ANSWER;
    struct walk walk;
    unsigned nlosses = 0;
    unsigned nbeyond = 0;
    start(&walk, problem, 1);
    plan_close(walk.plan);
    walk.settings.work_shift = 6;
    walk.plan = plan_open(walk.game.problem, &walk.settings, &walk.error);
    for (int i = 0; i < DEFAULT_TESTS; i++) {
        assert_true(step(&walk));
        nbeyond += !walk.test->request.scale.given;
        if (!walk.test->request.losing_ppb.given)
            continue;
        answer(&walk);
        nlosses += *walk.answers.bytes == 'L';
    }
    assert_in_range(nlosses, 5, DEFAULT_TESTS);
    assert_in_range(nbeyond, 5, DEFAULT_TESTS);
    require_all_bounds(&walk, problem);
    finish(&walk);
}

TEST(a_tests_options_make_its_bytes)
{
    for (size_t i = 1; i < COUNT_OF(contests); i += 3) {
        struct walk walk;
        start(&walk, contests[i].problem, i);
        for (int n = 0; n < DEFAULT_TESTS && step(&walk); n++) {
            struct settings settings = settings_default();
            char *words = strdup(walk.test->options);
            for (char *name = strtok(words, " "); name; name = strtok(NULL, " "))
                assert_true(settings_set(&settings, name + 2,
                                         strcmp(name, "--close") ? strtok(NULL, " ") : "yes",
                                         &walk.error));
            struct sink sink = {write_to_buffer, .context = &walk.answers};
            walk.answers.nbytes = 0;
            assert_true(sink_close(
                &sink, problem_generate(walk.game.problem, &settings, &sink, &walk.error),
                &walk.error));
            require(are_same(&walk.answers, &walk.input), "%s\n", walk.test->options);
            free(words);
        }
        finish(&walk);
    }
}

struct contestant {
    const struct contest *contest;
    enum bug bug;
    uint64_t nruns;
};

static grundy_status submit(void *context, const char *input, size_t nbytes, grundy_output answers,
                            grundy_error *failure)
{
    struct contestant *contestant = context;
    const struct contest *contest = contestant->contest;
    char *text = strndup(input, nbytes);
    struct submission submission = {contestant->bug, contest->max_size, contest->max_cases,
                                    .input = text};
    const bool has_run = submission_run(&submission, contest->solve) ||
                         fail(failure, GRUNDY_BAD_INPUT, "it crashed, or was slow");
    answers.write(answers.context, submission.output.bytes, submission.output.nbytes);
    contestant->nruns++;
    buffer_free(&submission.output);
    free(text);
    return has_run ? GRUNDY_OK : failure->status;
}

TEST(stress_finds_bugs_that_need_large_inputs_and_shrinks_them)
{
    static const struct {
        enum bug bug;
        uint64_t least_count, most_count;
    } finds[] = {{QUADRATIC, 4473, 4473}, {ODD_LEAST, 5001, 5001}, {DROPS_LAST, 10000, 10000},
                 {INT32, 1, 3},           {DOUBLE, 2, 4},          {OTHER_ENDING, 0, 0}};
    for (size_t i = 0; i < COUNT_OF(finds); i++) {
        struct walk walk;
        struct contestant contestant = {&contests[1], .bug = finds[i].bug};
        struct sink sink = {write_to_buffer, .context = &walk.input};
        grundy_finding finding = GRUNDY_RIGHT;
        start(&walk, contestant.contest->problem, 1);
        const bool has_run =
            stress_solver(&walk.game, &walk.settings, (grundy_solver){submit, &contestant}, &sink,
                          &finding, &walk.error);
        require(sink_close(&sink, has_run, &walk.error), "%s\n", walk.error.message);
        assert_int_equal(finding, GRUNDY_WRONG);
        assert_in_range(strtoull(walk.input.bytes, NULL, 10), finds[i].least_count,
                        finds[i].most_count);
        assert_in_range(contestant.nruns, 1, finds[i].bug == OTHER_ENDING ? 1 : 2000);
        finish(&walk);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_tests_reach_all_bounds_and_catch_all_planted_bugs),
        cmocka_unit_test(bounds_that_exclude_each_other_get_tests_of_their_own),
        cmocka_unit_test(a_problem_with_few_inputs_gets_each_once),
        cmocka_unit_test(limits_that_no_file_meets_are_an_error),
        cmocka_unit_test(rules_with_a_short_reach_get_losses_within_it_and_sizes_beyond_it),
        cmocka_unit_test(a_tests_options_make_its_bytes),
        cmocka_unit_test(stress_finds_bugs_that_need_large_inputs_and_shrinks_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
