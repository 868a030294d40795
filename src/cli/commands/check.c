#include "cli/job.h"
#include "cli/protocols.h"

static enum exit_status work(struct job *job, grundy_error *error)
{
    grundy_finding finding = GRUNDY_RIGHT;
    grundy_status status = grundy_check(job->game, job->inputs[0], job->inputs[1], NULL,
                                        output_of(&job->output), &finding, &job->record, error);
    return exit_status_for(status, finding);
}

static enum exit_status run(struct invocation *invocation, grundy_error *error)
{
    if (invocation->protocol != PROTOCOL_OWN)
        return protocol_check(invocation, error);
    if (invocation->noperands > 3)
        return exit_status_of(fail(error, GRUNDY_BAD_ARGUMENT,
                                   "too many arguments; usage: grundy check %s",
                                   check_command.operands));
    return job_run(invocation, work, error);
}

const struct command check_command = {
    .name = "check",
    .operands = "GAME INPUT ANSWERS",
    .min_operands = 3,
    .max_operands = SIZE_MAX,
    .summary = "Compare an answer file with the truth.",
    .example = "grundy check nim 1.in 1.out --layout t-counted --words first,second",
    .reads_files = true,
    .run = run,
};
