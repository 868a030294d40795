#include "cli/job.h"

static enum exit_status work(struct job *job, grundy_error *error)
{
    return exit_status_of(!grundy_write_table(job->game, NULL, output_of(&job->output), error));
}

const struct command table_command = {
    .name = "table",
    .operands = "GAME --to N",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "List the value of each heap, vertex or small position, or count the wins.",
    .example = "grundy table sub:2,5 --to 13",
    .narrowings = {{"print", "outcome|grundy|move|count|move-count", NULL},
                   {"format", "text|csv|dot", NULL},
                   {"heaps", "K", "count sums of K heaps or other components (1)"}},
    .work = work,
};
