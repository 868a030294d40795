#include "cli/job.h"

static enum exit_status work(struct job *job, grundy_error *error)
{
    return exit_status_of(!grundy_generate(job->game, NULL, output_of(&job->output), error));
}

const struct command gen_command = {
    .name = "gen",
    .operands = "GAME",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Make a random query file from a seed.",
    .example = "grundy gen wand --size 100M --digits 1..1000 --losing 0.5 -o big.txt",
    .work = work,
};
