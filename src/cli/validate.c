#include "cli/options.h"
#include "cli/with_game.h"

static enum exit_status work(struct job *job, grundy_error *error)
{
    grundy_finding finding = GRUNDY_RIGHT;
    grundy_status status = grundy_validate(job->game, job->inputs, job->ninputs, NULL,
                                           output_of(&job->output), &finding, error);
    return exit_status_for(status, finding);
}

static enum exit_status run(const struct invocation *invocation, grundy_error *error)
{
    /* Kattis sends the file to standard input, and its arguments name the test's groups. */
    struct invocation own = *invocation;
    while (own.protocol == PROTOCOL_KATTIS && own.noperands > 1)
        if (!options_add(&own, "group", own.operands[--own.noperands], error))
            return EXIT_TROUBLE;
    return with_inputs(&own, work, error);
}

const struct command validate_command = {
    .name = "validate",
    .bit = VALIDATE,
    .operands = "PROBLEM [FILE...]",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .summary = "See that test files keep to a problem's format and limits.",
    .example = "grundy validate problem:wand.game tests/*.in",
    .run = run,
};
