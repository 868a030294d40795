#include "cli/arguments.h"
#include "cli/job.h"
#include "cli/solver.h"
#include "cli/system/signals.h"

static enum exit_status work(struct job *job, grundy_error *error)
{
    const struct invocation *invocation = job->invocation;
    const char *program = option_value(invocation, "program");
    const grundy_packaging packaging = {.folder = option_value(invocation, "output"),
                                        .program = program ? program : "/proc/self/exe",
                                        .samples = invocation->samples,
                                        .nsamples = invocation->nsamples,
                                        .solver = solver_of(invocation)};
    return exit_status_of(
        !grundy_package(job->game, &packaging, NULL, output_of(&job->output), error));
}

static enum exit_status run(struct invocation *invocation, grundy_error *error)
{
    if (!invocation->output_path || !strcmp(invocation->output_path, "-"))
        return exit_status_of(fail(error, GRUNDY_BAD_ARGUMENT, "name a new folder with -o DIR"));
    invocation->output_path = NULL; /* the report's */
    signals_wait_for_saving(&invocation->observer);
    return solver_check_timeout(invocation, error) && options_add(invocation, "output", "-", error)
               ? job_run(invocation, work, error)
               : EXIT_TROUBLE;
}

const struct command package_command = {
    .name = "package",
    .operands = "PROBLEM -o DIR [-- COMMAND...]",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .summary = "Make tests and validators that Kattis and DOMjudge import.",
    .example = "grundy package problem:wand.game -o wand -- ./solution",
    .narrowings = {{"output", "DIR", "the new folder, which appears whole or not at all"}},
    .run = run,
};
