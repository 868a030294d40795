/* Tries someone's solution on generated inputs, from small to large. */
#include <errno.h>
#include <inttypes.h>

#include "jobs/evaluate.h"
#include "jobs/jobs.h"
#include "problem/generate/shrink.h"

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

/* Half of the runs are tiny, where most faults show and are easy to read. The last tenth is full
 * size. */
static uint64_t scale_of(uint64_t run, uint64_t nruns)
{
    uint64_t percent = (uint64_t)((uint128)100 * (run + 1) / nruns);
    return percent <= 50   ? 1 + percent / 4
           : percent <= 90 ? UINT64_C(16) << (percent - 50) / 3
                           : UINT64_MAX;
}

/* Random positions are nearly all wins, so most runs ask for losses too, where those can be had. */
static bool draw(struct stress *stress, const struct gen_request *asked, uint64_t run,
                 uint64_t scale, struct drawn_input *sample)
{
    static const enum fill fills[] = {FILL_RANDOM, FILL_RANDOM, FILL_EDGES, FILL_RANDOM, FILL_MAX};
    struct gen_request *request = &stress->settings.gen;
    request->seed = choice_of(chosen_number(asked->seed, 1) * BILLION + run);
    request->scale = choice_of(smaller(scale, chosen_number(asked->scale, UINT64_MAX)));
    request->fill = choice_of(run == 0 ? FILL_MIN : fills[run % COUNT_OF(fills)]);
    request->losing_ppb = choice_of(BILLION / 2);
    if (run % 3 > 0 &&
        problem_sample(stress->game->problem, &stress->settings, false, sample, stress->error))
        return true;
    request->losing_ppb.given = false;
    return problem_sample(stress->game->problem, &stress->settings, false, sample, stress->error);
}

static bool report_failure(struct stress *stress, uint64_t run, struct drawn_input *sample,
                           struct sink *sink)
{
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

static bool run_all(struct stress *stress, const struct settings *asked, struct drawn_input *sample,
                    struct sink *sink)
{
    const uint64_t nruns = chosen_number(asked->runs, DEFAULT_RUNS);
    uint64_t max_scale = UINT64_MAX;
    uint64_t nskipped = 0;
    for (uint64_t run = 0; run < nruns; run++) {
        uint64_t scale = smaller(scale_of(run, nruns), max_scale);
        bool is_drawn = draw(stress, &asked->gen, run, scale, sample);
        if (!observer_progress(&asked->observer, "runs", run, nruns))
            return fail_cancelled(stress->error);
        if (!is_drawn || !find_truth(stress, &sample->text)) {
            if (stress->error->status != GRUNDY_OUT_OF_REACH || ++nskipped == nruns)
                return false;
            if (nskipped == 1)
                observer_note(&asked->observer, "run %" PRIu64 " is skipped: %s", run + 1,
                              stress->error->message);
            max_scale = is_drawn ? smaller(scale, UINT32_MAX) / 8 + 1 : max_scale;
            continue;
        }
        enum trial trial = run_solver(stress, &sample->text);
        if (trial != TRIAL_PASSES)
            return trial == TRIAL_FAILS && report_failure(stress, run, sample, sink);
    }
    observer_note(&asked->observer, "ok: %" PRIu64 " runs right, %" PRIu64 " skipped%s",
                  nruns - nskipped, nskipped,
                  max_scale < UINT64_MAX ? "; the inputs were kept small enough to solve" : "");
    return true;
}

bool stress_solver(const struct grundy_game *game, const struct settings *settings,
                   grundy_solver solver, struct sink *sink, grundy_finding *finding,
                   grundy_error *error)
{
    struct stress stress = {game, *settings, solver, .finding = GRUNDY_RIGHT, .error = error};
    struct drawn_input sample = {0};
    bool ran = (chosen_number(settings->runs, 1) > 0 ||
                fail(error, GRUNDY_BAD_ARGUMENT, "--runs must be 1 or more")) &&
               checker_can_tell_words(settings, error) && run_all(&stress, settings, &sample, sink);
    *finding = stress.finding;
    drawn_input_free(&sample);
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
