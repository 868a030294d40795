#include "cli/certificate.h"
#include "cli/job.h"

static enum exit_status work(struct job *job, grundy_error *error)
{
    struct certificate certificate = {.path = job->invocation->certificate_path};
    bool is_proved = false;
    const bool written = !grundy_write_period(job->game, NULL, output_of(&job->output),
                                              certificate_output(&certificate), &is_proved, error);
    return certificate_close(&certificate, written, is_proved, error);
}

/* A bad game is named, and the others are still reported. */
static enum exit_status survey(const struct invocation *invocation, grundy_error *error)
{
    struct output output;
    grundy_survey totals = {0};
    bool ran =
        output_open(&output, invocation->output_path, error) &&
        !(invocation->games_path
              ? grundy_survey_file(input_of(invocation->games_path), invocation->options,
                                   &invocation->observer, output_of(&output), &totals, error)
              : grundy_survey_games((const char *const *)invocation->operands,
                                    invocation->noperands, invocation->options,
                                    &invocation->observer, output_of(&output), &totals, error));
    if (!output_close(&output, ran && totals.nproved + totals.nunproved > 0, error) ||
        totals.nrefused)
        return EXIT_TROUBLE;
    return totals.nunproved ? EXIT_NO : EXIT_YES;
}

static bool check_request(const struct invocation *invocation, grundy_error *error)
{
    const char *certificate = invocation->certificate_path;
    if (!invocation->games_path == !invocation->noperands)
        return fail(error, GRUNDY_BAD_ARGUMENT,
                    "too %s arguments; usage: grundy period GAME..., or grundy period --games FILE",
                    invocation->noperands ? "many" : "few");
    if (certificate && invocation->noperands != 1)
        return fail(error, GRUNDY_BAD_ARGUMENT, "a certificate is for one GAME; give only one");
    return certificate_check_path(invocation, error);
}

static enum exit_status run(struct invocation *invocation, grundy_error *error)
{
    if (!check_request(invocation, error))
        return EXIT_TROUBLE;
    return invocation->certificate_path ? job_run(invocation, work, error)
                                        : survey(invocation, error);
}

const struct command period_command = {
    .name = "period",
    .operands = "GAME...",
    .max_operands = SIZE_MAX,
    .summary = "Find and prove the least preperiod and period.",
    .example = "grundy period sub:2,5 sub:1,6,14 --format csv",
    .narrowings = {{"print", "outcome|grundy", "the sequence to study (grundy)"},
                   {"format", "text|csv", "csv has a row for each game"}},
    .run = run,
};
