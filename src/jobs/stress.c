/* Tries someone's solution on generated inputs, from small to large. */
#include <errno.h>
#include <inttypes.h>

#include "jobs/evaluate.h"
#include "jobs/jobs.h"
#include "problem/generate/shrink.h"
#include "problem/plan/plan.h"

enum {
    DEFAULT_RUNS = 200,
    SPARE_OUTPUT_NBYTES = 1 << 20,
    MAX_SHRINKING_RUNS = 3000,
    MAX_SHRINKING_SECONDS = 30
};

struct stress {
    const struct grundy_game *game;
    struct settings settings;
    grundy_solver solver;
    struct buffer truth, output, explanation;
    bool overflows;
    grundy_finding finding;
    struct drawn_input sample;
    struct plan *plan;
    uint64_t max_scale, solved_scale; /* that may be drawn, and that has been solved */
    uint64_t ntrials;
    double deadline_seconds;
    grundy_error *error;
};

static int keep_output(void *context, const char *bytes, size_t nbytes)
{
    struct stress *stress = context;
    stress->overflows =
        stress->output.nbytes + nbytes > 4 * stress->truth.nbytes + SPARE_OUTPUT_NBYTES;
    return stress->overflows ? EFBIG : write_to_buffer(&stress->output, bytes, nbytes);
}

static struct source source_of(const char *name, const struct buffer *text)
{
    return (struct source){name, NULL, text->nbytes ? text->bytes : "", text->nbytes};
}

static enum trial explain(struct stress *stress, grundy_finding finding, const char *text,
                          size_t nbytes)
{
    stress->finding = finding;
    stress->explanation.nbytes = 0;
    return buffer_printf(&stress->explanation, "%.*s", (int)nbytes, text) ||
                   fail_memory(stress->error)
               ? TRIAL_FAILS
               : TRIAL_STOPS;
}

static enum trial judge_output(struct stress *stress, const struct buffer *input)
{
    struct checker checker;
    struct sink report = {.is_draft = true};
    grundy_error fault;
    if (stress->output.nbytes == stress->truth.nbytes &&
        (!stress->truth.nbytes ||
         !memcmp(stress->output.bytes, stress->truth.bytes, stress->truth.nbytes)))
        return TRIAL_PASSES;
    if (!check_source(stress->game, &stress->settings, source_of("the input", input),
                      source_of("its output", &stress->output), &checker, &(grundy_record){0},
                      &fault)) {
        if (fault.status == GRUNDY_BAD_INPUT)
            return explain(stress, GRUNDY_MALFORMED, fault.message, strlen(fault.message));
        /* The checker could not judge, which is no fault of the solver. */
        *stress->error = fault;
        return TRIAL_STOPS;
    }
    if (checker_finding(&checker) == GRUNDY_RIGHT)
        return TRIAL_PASSES;
    checker_report(&checker, "the input", stress->settings.print, &report);
    const char *text = report.errnum ? "" : report.pending.text.bytes;
    enum trial trial = explain(stress, checker_finding(&checker), text, strcspn(text, "\n"));
    buffer_free(&report.pending.text);
    return trial;
}

static bool find_truth(struct stress *stress, const struct buffer *input)
{
    struct evaluation evaluation = {
        &stress->settings, {write_to_buffer, .context = &stress->truth}, &(grundy_record){0}};
    stress->truth.nbytes = 0;
    return evaluate_source(&evaluation, stress->game, source_of("a generated input", input),
                           stress->error);
}

static enum trial run_solver(struct stress *stress, const struct buffer *input)
{
    static const char too_long[] = "it wrote far more than the right answers take";
    grundy_error failure = {0};
    stress->output.nbytes = 0;
    stress->overflows = false;
    grundy_status status =
        stress->solver.solve(stress->solver.context, source_of("", input).bytes, input->nbytes,
                             (grundy_output){keep_output, stress}, &failure);
    if (stress->overflows)
        return explain(stress, GRUNDY_MALFORMED, too_long, strlen(too_long));
    if (status == GRUNDY_BAD_INPUT)
        return explain(stress, GRUNDY_WRONG, failure.message, strlen(failure.message));
    if (status == GRUNDY_OK)
        return judge_output(stress, input);
    fail(stress->error, status, "%s", failure.message);
    return TRIAL_STOPS;
}

static enum trial try_smaller(void *context, const struct buffer *input)
{
    struct stress *stress = context;
    if (++stress->ntrials > MAX_SHRINKING_RUNS || machine_seconds() > stress->deadline_seconds ||
        is_cancelled(&stress->settings.observer))
        return TRIAL_STOPS;
    return find_truth(stress, input) ? run_solver(stress, input) : TRIAL_PASSES;
}

/* Most faults show on tiny inputs, where they are easy to read. */
static uint64_t scale_of(uint64_t run, uint64_t nruns)
{
    const uint64_t percent = (uint64_t)((uint128)100 * (run + 1) / nruns);
    return percent <= 50 ? 1 + percent / 4 : UINT64_C(16) << (percent - 50) / 3;
}

/* Random positions are nearly all wins, so most runs ask for losses too, where those can be had. */
static bool draw_scaled(struct stress *stress, const struct gen_request *asked, uint64_t run,
                        uint64_t scale)
{
    static const enum fill fills[] = {FILL_RANDOM, FILL_RANDOM, FILL_EDGES, FILL_RANDOM, FILL_MAX};
    const struct problem *problem = stress->game->problem;
    struct gen_request *request = &stress->settings.gen;
    *request = *asked;
    request->seed = choice_of(chosen_number(asked->seed, 1) * BILLION + run);
    request->scale = choice_of(smaller(scale, stress->max_scale));
    request->fill = choice_of(run == 0 ? FILL_MIN : fills[run % COUNT_OF(fills)]);
    request->losing_ppb = choice_of(BILLION / 2);
    if (run % 3 > 0 &&
        problem_sample(problem, &stress->settings, SAMPLE_ANEW, &stress->sample, stress->error))
        return true;
    request->losing_ppb.given = false;
    return problem_sample(problem, &stress->settings, SAMPLE_ANEW, &stress->sample, stress->error);
}

/* A test comes without its tape, which only a failure needs. Sets *is_drawn unless none is left. */
static bool draw_planned(struct stress *stress, const struct settings *asked, bool *is_drawn)
{
    if (!stress->plan) {
        struct settings settings = *asked;
        if (stress->max_scale < UINT64_MAX)
            settings.gen.scale = choice_of(stress->max_scale);
        stress->plan = plan_open(stress->game->problem, &settings, stress->error);
    }
    const struct planned_test *test = NULL;
    if (!stress->plan || !plan_next(stress->plan, &test, stress->error))
        return false;
    if (!test)
        return true;
    *is_drawn = true;
    stress->settings.gen = test->request;
    stress->sample.text.nbytes = stress->sample.tape.nbytes = 0;
    return buffer_append(&stress->sample.text, test->text.bytes, test->text.nbytes) ||
           fail_memory(stress->error);
}

/* The last runs are the plan's tests, as many as a package has if the runs are the default. */
static bool draw(struct stress *stress, const struct settings *asked, uint64_t run, uint64_t nruns)
{
    const bool is_planned =
        (uint128)DEFAULT_RUNS * (run + 1) > (uint128)(DEFAULT_RUNS - DEFAULT_TESTS) * nruns;
    bool is_drawn = false;
    return (!is_planned || draw_planned(stress, asked, &is_drawn)) &&
           (is_drawn || draw_scaled(stress, &asked->gen, run, scale_of(run, nruns)));
}

/* One input out of reach has cost a whole budget, so the others stay well below it. */
static void keep_smaller(struct stress *stress)
{
    const uint64_t scale = chosen_number(stress->settings.gen.scale, UINT64_MAX);
    stress->max_scale = smaller(scale / 8 + 1, larger(stress->solved_scale, 1));
    plan_close(stress->plan);
    stress->plan = NULL;
}

static bool report_failure(struct stress *stress, uint64_t run, struct sink *sink)
{
    struct drawn_input *sample = &stress->sample;
    size_t nbytes = sample->text.nbytes;
    stress->deadline_seconds = machine_seconds() + (double)MAX_SHRINKING_SECONDS;
    shrink((struct shrinking){stress->game->problem, &stress->settings, try_smaller, stress},
           sample);
    if (is_cancelled(&stress->settings.observer))
        return fail_cancelled(stress->error);
    observer_note(&stress->settings.observer,
                  "run %" PRIu64 " failed; its input has shrunk from %zu bytes to %zu", run + 1,
                  nbytes, sample->text.nbytes);
    observer_note(&stress->settings.observer, "%s", stress->explanation.bytes);
    return sink_write(sink, sample->text.bytes, sample->text.nbytes, stress->error);
}

static bool run_all(struct stress *stress, const struct settings *asked, struct sink *sink)
{
    const uint64_t nruns = chosen_number(asked->runs, DEFAULT_RUNS);
    const uint64_t asked_scale = chosen_number(asked->gen.scale, UINT64_MAX);
    uint64_t nskipped = 0;
    stress->max_scale = asked_scale;
    for (uint64_t run = 0; run < nruns; run++) {
        const bool is_drawn = draw(stress, asked, run, nruns);
        if (!observer_progress(&asked->observer, "runs", run, nruns))
            return fail_cancelled(stress->error);
        if (!is_drawn || !find_truth(stress, &stress->sample.text)) {
            if (stress->error->status != GRUNDY_OUT_OF_REACH || ++nskipped == nruns)
                return false;
            if (nskipped == 1)
                observer_note(&asked->observer, "run %" PRIu64 " is skipped: %s", run + 1,
                              stress->error->message);
            if (is_drawn)
                keep_smaller(stress);
            continue;
        }
        if (!stress->plan)
            stress->solved_scale = chosen_number(stress->settings.gen.scale, 0);
        enum trial trial = run_solver(stress, &stress->sample.text);
        if (trial != TRIAL_PASSES)
            return trial == TRIAL_FAILS && report_failure(stress, run, sink);
    }
    observer_note(&asked->observer, "ok: %" PRIu64 " runs right, %" PRIu64 " skipped%s",
                  nruns - nskipped, nskipped,
                  stress->max_scale < asked_scale ? "; the inputs were kept small enough to solve"
                                                  : "");
    return true;
}

bool stress_solver(const struct grundy_game *game, const struct settings *settings,
                   grundy_solver solver, struct sink *sink, grundy_finding *finding,
                   grundy_error *error)
{
    struct stress stress = {game, *settings, solver, .finding = GRUNDY_RIGHT, .error = error};
    bool ran = (chosen_number(settings->runs, 1) > 0 ||
                fail(error, GRUNDY_BAD_ARGUMENT, "--runs must be 1 or more")) &&
               (!*settings->gen.field_scales ||
                fail(error, GRUNDY_BAD_ARGUMENT, "stress has one --scale for all fields")) &&
               checker_can_tell_words(settings, error) && run_all(&stress, settings, sink);
    *finding = stress.finding;
    drawn_input_free(&stress.sample);
    plan_close(stress.plan);
    buffer_free(&stress.truth);
    buffer_free(&stress.output);
    buffer_free(&stress.explanation);
    return ran;
}

bool solver_agrees(const struct grundy_game *game, const struct settings *settings,
                   grundy_solver solver, struct text input, const struct buffer *truth,
                   grundy_error *error)
{
    struct stress stress = {game, *settings, solver, .truth = *truth, .error = error};
    const enum trial trial =
        run_solver(&stress, &(struct buffer){(char *)input.bytes, .nbytes = input.nbytes});
    if (trial == TRIAL_FAILS)
        fail(error, GRUNDY_BAD_INPUT, "the solution fails: %s", stress.explanation.bytes);
    buffer_free(&stress.output);
    buffer_free(&stress.explanation);
    return trial == TRIAL_PASSES;
}
