#include <stdlib.h>

#include "cli/job.h"
#include "cli/system/contestant.h"

/* 0 if it is malformed. */
static double timeout_seconds(const struct invocation *invocation)
{
    const char *text = option_value(invocation, "timeout");
    char *end = NULL;
    double seconds = strtod(text ? text : "2", &end);
    return !end[*end == 's'] && seconds > 0 ? seconds : 0;
}

static enum exit_status work(struct job *job, grundy_error *error)
{
    struct contestant contestant = {job->invocation->operands + 1,
                                    timeout_seconds(job->invocation)};
    grundy_finding finding = GRUNDY_RIGHT;
    grundy_status status =
        grundy_stress(job->game, NULL, (grundy_solver){contestant_solve, &contestant},
                      output_of(&job->output), &finding, error);
    job->drops_output = status == GRUNDY_OK && finding == GRUNDY_RIGHT;
    return exit_status_for(status, finding);
}

static enum exit_status run(struct invocation *invocation, grundy_error *error)
{
    if (timeout_seconds(invocation) == 0)
        return exit_status_of(refuse_value("timeout", option_value(invocation, "timeout"),
                                           "seconds above 0, such as 2 or 0.5", error));
    /* The solution's own files are read by it, and not by the library. */
    for (size_t i = 1; i < invocation->noperands; i++)
        if (invocation->output_path &&
            grundy_spare_input(invocation->operands[i], invocation->options, error))
            return EXIT_TROUBLE;
    return job_run(invocation, work, error);
}

const struct command stress_command = {
    .name = "stress",
    .operands = "PROBLEM -- COMMAND...",
    .min_operands = 2,
    .max_operands = SIZE_MAX,
    .summary = "Find a small input on which a solution fails.",
    .example = "grundy stress problem:wand.game -- python3 solution.py",
    .run = run,
};
