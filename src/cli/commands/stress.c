#include "cli/job.h"
#include "cli/solver.h"

static enum exit_status work(struct job *job, grundy_error *error)
{
    grundy_finding finding = GRUNDY_RIGHT;
    grundy_status status = grundy_stress(job->game, NULL, solver_of(job->invocation),
                                         output_of(&job->output), &finding, error);
    job->drops_output = status == GRUNDY_OK && finding == GRUNDY_RIGHT;
    return exit_status_for(status, finding);
}

static enum exit_status run(struct invocation *invocation, grundy_error *error)
{
    if (!solver_check_timeout(invocation, error))
        return EXIT_TROUBLE;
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
