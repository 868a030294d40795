#include "cli/with_game.h"

static enum exit_status work(struct job *job, grundy_error *error)
{
    return exit_status_of(!grundy_eval(job->game, job->inputs, job->ninputs, NULL,
                                       output_of(&job->output), &job->stats.record, error));
}

static enum exit_status run(const struct invocation *invocation, grundy_error *error)
{
    return with_inputs(invocation, work, error);
}

const struct command eval_command = {
    .name = "eval",
    .bit = EVAL,
    .operands = "GAME [FILE...]",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .summary = "Answer each query of the files, or of standard input, in order.",
    .example = "echo '0 0 0 4' | grundy eval wand --print move",
    .run = run,
};
