#include "cli/job.h"

static enum exit_status work(struct job *job, grundy_error *error)
{
    const struct invocation *invocation = job->invocation;
    return exit_status_of(
        !grundy_write_solution(job->game, (const char *const *)invocation->operands + 1,
                               invocation->noperands - 1, NULL, output_of(&job->output), error));
}

const struct command solve_command = {
    .name = "solve",
    .operands = "GAME NUMBER...",
    .min_operands = 2,
    .max_operands = SIZE_MAX,
    .summary = "Show one position's winner, value and winning moves.",
    .example = "grundy solve wand 0 0 0 4",
    .work = work,
};
