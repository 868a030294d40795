#include "cli/with_game.h"

#include <stdlib.h>

static enum exit_status run_job(struct job *job, job_fn *work, grundy_error *error)
{
    enum exit_status status = EXIT_TROUBLE;
    if (output_open(&job->output, job->invocation->output_path, error) &&
        stats_open_game(&job->stats, &job->game, job->invocation, error))
        status = work(job, error);
    if (!output_close(&job->output, status != EXIT_TROUBLE && !job->drops_output, error) &&
        !job->drops_output)
        status = EXIT_TROUBLE;
    if (status != EXIT_TROUBLE)
        stats_show(&job->stats, job->invocation);
    grundy_close(job->game);
    return status;
}

enum exit_status with_game(const struct invocation *invocation, job_fn *work, grundy_error *error)
{
    return run_job(&(struct job){.invocation = invocation}, work, error);
}

enum exit_status with_inputs(const struct invocation *invocation, job_fn *work, grundy_error *error)
{
    struct job job = {invocation, .ninputs = larger(invocation->noperands - 1, 1)};
    job.inputs = calloc(job.ninputs, sizeof *job.inputs);
    bool is_ready = job.inputs || fail_memory(error);
    for (size_t i = 0; job.inputs && is_ready && i < job.ninputs; i++) {
        const char *operand = invocation->noperands > 1 ? invocation->operands[i + 1] : "-";
        job.inputs[i] = input_of(operand);
        is_ready = !grundy_spare_input(job.inputs[i].path, invocation->options, error);
    }
    enum exit_status status = is_ready ? run_job(&job, work, error) : EXIT_TROUBLE;
    free(job.inputs);
    return status;
}
