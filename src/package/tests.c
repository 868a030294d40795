/* data/: the samples and the planned tests, each validated, answered and described. */
#include <inttypes.h>

#include "jobs/evaluate.h"
#include "package/answers.h"
#include "problem/generate/generate.h"
#include "problem/plan/plan.h"
#include "problem/validate/validate.h"

enum { SAMPLE_SCALE = 7, SAMPLE_PATIENCE = 1000000, SAMPLE_NBYTES = 200 };

/* One folder of tests. */
struct series_of_tests {
    struct package *package;
    struct answerer *answerer;
    struct settings settings;
    struct validation validation;
    char part[sizeof "data/secret/" + GROUP_NAME_NBYTES];
    int ndigits;
    uint64_t ntests, nsupplied, nqueries, nwins;
    struct sink description; /* of the next test */
    struct sink supplied;    /* the names of those that the solution has answered */
};

static bool series_open(struct series_of_tests *series, struct answerer *answerer, const char *kind,
                        const struct group *group, uint64_t ntests)
{
    struct package *package = answerer->package;
    *series = (struct series_of_tests){package,
                                       answerer,
                                       package->settings,
                                       .ndigits = snprintf(NULL, 0, "%" PRIu64, larger(ntests, 10)),
                                       .description = BLANK_PAGE,
                                       BLANK_PAGE};
    snprintf(series->part, sizeof series->part, "data/%s%s%s", kind, *group->name ? "/" : "",
             group->name);
    snprintf(series->settings.subtask, sizeof series->settings.subtask, "%s", group->subtask);
    return validation_open(&series->validation, package->game.problem, &series->settings,
                           package->error);
}

static void series_close(struct series_of_tests *series)
{
    validation_close(&series->validation);
    buffer_free(&series->description.pending.text);
    buffer_free(&series->supplied.pending.text);
}

static bool validate(struct series_of_tests *series, const char *name, struct text input)
{
    grundy_error *error = series->package->error;
    struct sink verdict = BLANK_PAGE;
    const struct buffer *text = &verdict.pending.text;
    const bool is_valid =
        validate_source(&series->validation, (struct source){name, NULL, input.bytes, input.nbytes},
                        &verdict, error) &&
        (!series->validation.ninvalid || fail(error, GRUNDY_BAD_INPUT, "not a valid test: %.*s",
                                              (int)text->nbytes - 1, text->bytes));
    buffer_free(&verdict.pending.text);
    return is_valid;
}

static void put_command(struct series_of_tests *series, const char *options)
{
    struct sink *page = &series->description;
    sink_put(page, "grundy gen ");
    put_for_shell(page, series->package->game.text);
    if (*series->settings.subtask) {
        sink_put(page, " --subtask ");
        put_for_shell(page, series->settings.subtask);
    }
    sink_put(page, " %s", options);
    put_budgets(page, &series->settings);
}

/* The message may be all that is left of the test, so it tells how to make it. */
static bool blame_test(struct series_of_tests *series, const char *stem)
{
    grundy_error *error = series->package->error;
    const grundy_error cause = *error;
    const char *purpose = series->description.errnum ? "" : series->description.pending.text.bytes;
    const size_t nbytes = strcspn(purpose, "\n");
    const bool has_command = purpose[nbytes];
    return fail(error, cause.status, "%s/%s.in (%.*s%s%.400s): %s", series->part, stem, (int)nbytes,
                purpose, has_command ? "; " : "", purpose + nbytes + has_command, cause.message);
}

static const char *name_with(char name[64], const char *stem, const char *ending)
{
    snprintf(name, 64, "%s.%s", stem, ending);
    return name;
}

/* Its description has been begun. `source` names it if it is not valid. */
static bool add_test(struct series_of_tests *series, const char *source, struct text input)
{
    struct package *package = series->package;
    struct answerer *answerer = series->answerer;
    char stem[32];
    char name[64];
    snprintf(stem, sizeof stem, "%0*" PRIu64, series->ndigits, ++series->ntests);
    if (!validate(series, source, input) || !answer_test(answerer, input))
        return blame_test(series, stem);
    if (answerer->is_by_solution) {
        series->nsupplied++;
        sink_put(&series->supplied, " %s", stem);
    } else {
        series->nqueries += answerer->record.nqueries;
        series->nwins += answerer->record.nwins;
    }
    package->longest_answer_nbytes = larger(package->longest_answer_nbytes, answerer->text.nbytes);
    sink_put(&series->description, "\nThe answers are %s.\n",
             answerer->is_by_solution ? "the setter's solution's" : "grundy's");
    struct folder *folder = &package->folder;
    return folder_add(folder, series->part, name_with(name, stem, "in"), PLAIN_FILE, input) &&
           folder_add(folder, series->part, name_with(name, stem, "ans"), PLAIN_FILE,
                      text_of(&answerer->text)) &&
           folder_add_page(folder, series->part, name_with(name, stem, "desc"), PLAIN_FILE,
                           &series->description);
}

static void report_answers(struct series_of_tests *series)
{
    struct sink *report = &series->package->report;
    const struct text supplied = text_of(&series->supplied.pending.text);
    const uint64_t nown = series->ntests - series->nsupplied;
    sink_put(report, "%s: %" PRIu64 " test%s\n", series->part, series->ntests,
             series->ntests == 1 ? "" : "s");
    if (nown > 0)
        sink_put(report, "  grundy answered %" PRIu64 "%s: %" PRIu64 " quer%s, %.0f%% wins\n", nown,
                 series->package->asked->solver.solve ? ", and the solution agrees" : "",
                 series->nqueries, series->nqueries == 1 ? "y" : "ies",
                 100 * (double)series->nwins / (double)larger(series->nqueries, 1));
    if (series->nsupplied > 0)
        sink_put(report, "  the solution answered %" PRIu64 ", out of grundy's reach:%.*s\n",
                 series->nsupplied, (int)supplied.nbytes, supplied.bytes);
    report->errnum |= series->supplied.errnum;
}

static bool report_bounds(struct series_of_tests *series)
{
    struct sink *report = &series->package->report;
    struct sink unreached = BLANK_PAGE;
    const bool is_listed =
        validation_list_unreached(&series->validation, &unreached, series->package->error);
    const struct text lines = text_of(&unreached.pending.text);
    for (size_t i = 0; i < lines.nbytes; i++)
        sink_put(report, "%s%c", i == 0 || lines.bytes[i - 1] == '\n' ? "  " : "", lines.bytes[i]);
    sink_put(report, "  every %sbound is reached\n", lines.nbytes ? "other " : "");
    buffer_free(&unreached.pending.text);
    return is_listed;
}

/* How well an input would serve as the sample: it should be short, and show both outcomes. */
static unsigned merit_of(const struct package *package, struct settings settings, struct text input)
{
    grundy_record record = {0};
    grundy_error unheard;
    settings.work_shift = QUICK_LOOK_SHIFT;
    struct evaluation evaluation = {&settings, .record = &record};
    const bool is_answered =
        evaluate_source(&evaluation, &package->game,
                        (struct source){"", NULL, input.bytes, input.nbytes}, &unheard);
    return 1U + (is_answered ? 8 : 0) + (input.nbytes <= SAMPLE_NBYTES ? 4 : 0) +
           (record.nwins > 0 ? 2 : 0) + (record.nwins < record.nqueries);
}

struct sample {
    struct buffer text;
    char options[128];
    unsigned merit; /* 0 if there is none yet */
};

/* Keeps the new input if it is better. False if it cannot be made. */
static bool try_sample(const struct package *package, unsigned number, bool has_losses,
                       uint64_t patience, struct sample *best)
{
    struct settings settings = package->settings;
    const uint64_t seed = chosen_number(settings.gen.seed, 1) + number;
    const unsigned scale = SAMPLE_SCALE - number;
    settings.gen = (struct gen_request){.seed = choice_of(seed), .scale = choice_of(scale)};
    settings.gen.losing_ppb = (struct choice){has_losses, {BILLION / 2, BILLION / 2}};
    struct sink input = BLANK_PAGE;
    bool is_unmet = false;
    const bool is_made =
        problem_try(package->game.problem, &settings, patience, &input, &is_unmet, package->error);
    struct sample sample = {.text = input.pending.text};
    sample.merit = is_made ? merit_of(package, settings, text_of(&sample.text)) : 0;
    snprintf(sample.options, sizeof sample.options, "--scale %u%s --seed %" PRIu64, scale,
             has_losses ? " --losing 0.5" : "", seed);
    buffer_free(sample.merit > best->merit ? &best->text : &sample.text);
    *best = sample.merit > best->merit ? sample : *best;
    return is_made;
}

/* The best of a few small inputs, with losses as long as those can be had. */
static bool add_own_sample(struct series_of_tests *series)
{
    struct sample best = {0};
    bool has_losses = true;
    for (unsigned i = 0; i < SAMPLE_SCALE; i++)
        has_losses &= try_sample(series->package, i, has_losses, SAMPLE_PATIENCE, &best);
    if (!best.merit && !try_sample(series->package, 0, false, 0, &best))
        return false;
    sink_put(&series->description, "a small example\n");
    put_command(series, best.options);
    const bool is_added = add_test(series, "its input", text_of(&best.text));
    buffer_free(&best.text);
    return is_added;
}

static bool add_samples(struct answerer *answerer, const struct buffer *samples)
{
    const grundy_packaging *asked = answerer->package->asked;
    struct series_of_tests series;
    bool is_added =
        series_open(&series, answerer, "sample", &(struct group){"", ""}, asked->nsamples);
    for (size_t i = 0; is_added && i < asked->nsamples; i++) {
        sink_put(&series.description, "the setter's own example");
        is_added = add_test(&series, asked->samples[i].path ? asked->samples[i].path : "its input",
                            text_of(&samples[i]));
    }
    is_added = is_added && (asked->nsamples > 0 || add_own_sample(&series));
    report_answers(&series);
    series_close(&series);
    return is_added;
}

static bool add_flags(struct series_of_tests *series, const struct group *group)
{
    struct sink page = BLANK_PAGE;
    sink_put(&page, "input_validator_flags: \"%s\"\n", *group->subtask ? group->name : "");
    return folder_add_page(&series->package->folder, series->part, "testdata.yaml", PLAIN_FILE,
                           &page);
}

static bool add_planned(struct series_of_tests *series, struct plan *plan, uint64_t ntests,
                        uint64_t nbefore)
{
    struct package *package = series->package;
    while (series->ntests < ntests) {
        const struct planned_test *test = NULL;
        if (!observer_progress(package->watcher, "tests", nbefore + series->ntests,
                               package->ngroups * ntests))
            return fail_cancelled(package->error);
        if (!plan_next(plan, &test, package->error))
            return false;
        if (!test)
            break;
        sink_put(&series->description, "%s\n", test->purpose);
        put_command(series, test->options);
        if (!add_test(series, "its input", test->text))
            return false;
    }
    report_answers(series);
    if (series->ntests < ntests)
        sink_put(&package->report, "  no other input was found within these limits\n");
    return report_bounds(series);
}

static bool add_group(struct answerer *answerer, size_t index)
{
    struct package *package = answerer->package;
    const struct group *group = &package->groups[index];
    const uint64_t ntests = chosen_number(package->settings.tests, DEFAULT_TESTS);
    struct series_of_tests series;
    struct plan *plan = series_open(&series, answerer, "secret", group, ntests)
                            ? plan_open(package->game.problem, &series.settings, package->error)
                            : NULL;
    const bool is_added = plan && add_planned(&series, plan, ntests, index * ntests) &&
                          (!*group->name || add_flags(&series, group));
    if (plan)
        plan_close(plan);
    series_close(&series);
    return is_added;
}

bool add_tests(struct package *package, const struct buffer *samples)
{
    struct answerer answerer = {.package = package};
    bool is_added = add_samples(&answerer, samples) &&
                    (!package->asked->solver.solve || stress_solution(package));
    for (size_t i = 0; is_added && i < package->ngroups; i++)
        is_added = add_group(&answerer, i);
    buffer_free(&answerer.text);
    return is_added;
}
