#include "cli/system/contestant.h"
#include "cli/with_game.h"

static enum exit_status work(struct job *job, grundy_error *error)
{
    struct contestant contestant = {job->invocation->operands + 1,
                                    job->invocation->timeout_seconds};
    grundy_finding finding = GRUNDY_RIGHT;
    grundy_status status =
        grundy_stress(job->game, NULL, (grundy_solver){contestant_solve, &contestant},
                      output_of(&job->output), &finding, error);
    job->drops_output = status == GRUNDY_OK && finding == GRUNDY_RIGHT;
    return exit_status_for(status, finding);
}

static enum exit_status run(const struct invocation *invocation, grundy_error *error)
{
    /* The solution's own files are read by it, and not by the library. */
    for (size_t i = 1; i < invocation->noperands; i++)
        if (invocation->output_path &&
            grundy_spare_input(invocation->operands[i], invocation->options, error))
            return EXIT_TROUBLE;
    return with_game(invocation, work, error);
}

const struct command stress_command = {
    .name = "stress",
    .bit = STRESS,
    .operands = "PROBLEM -- COMMAND...",
    .min_operands = 2,
    .max_operands = SIZE_MAX,
    .summary = "Find a small input on which a solution fails.",
    .example = "grundy stress problem:wand.game -- python3 solution.py",
    .run = run,
};
