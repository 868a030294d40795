#include "cli/job.h"

static enum exit_status work(struct job *job, grundy_error *error)
{
    return exit_status_of(!grundy_eval(job->game, job->inputs, job->ninputs, NULL,
                                       output_of(&job->output), &job->record, error));
}

const struct command eval_command = {
    .name = "eval",
    .operands = "GAME [FILE...]",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .summary = "Answer each query of the files, or of standard input, in order.",
    .example = "echo '0 0 0 4' | grundy eval wand --print move",
    .reads_files = true,
    .work = work,
};
