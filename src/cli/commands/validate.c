#include "cli/arguments.h"
#include "cli/job.h"

static enum exit_status work(struct job *job, grundy_error *error)
{
    grundy_finding finding = GRUNDY_RIGHT;
    grundy_status status = grundy_validate(job->game, job->inputs, job->ninputs, NULL,
                                           output_of(&job->output), &finding, error);
    return exit_status_for(status, finding);
}

/* The text is testlib's log if the files are valid, and else says what is wrong. */
static enum exit_status work_with_log(struct job *job, grundy_error *error)
{
    static const char *const options[] = {"overview", "yes", NULL};
    struct buffer text = {0};
    grundy_finding finding = GRUNDY_RIGHT;
    grundy_status status = grundy_validate(job->game, job->inputs, job->ninputs, options,
                                           output_to_text(&text), &finding, error);
    enum exit_status verdict = exit_status_for(status, finding);
    if (verdict == EXIT_YES)
        verdict = exit_status_of(
            output_save(job->invocation->overview_path, text.nbytes ? text.bytes : "", error));
    else
        output_write(&job->output, text.bytes, text.nbytes);
    buffer_free(&text);
    return verdict;
}

static enum exit_status run(struct invocation *invocation, grundy_error *error)
{
    /* Kattis sends the file to standard input, and its arguments name the test's groups. */
    while (invocation->protocol == PROTOCOL_KATTIS && invocation->noperands > 1)
        if (!options_add(invocation, "group", invocation->operands[--invocation->noperands], error))
            return EXIT_TROUBLE;
    if (invocation->overview_path && invocation->output_path &&
        outputs_clash(invocation->overview_path, invocation->output_path))
        return exit_status_of(
            fail(error, GRUNDY_BAD_ARGUMENT,
                 "the log and the report need a file each; name another for one of them"));
    return job_run(invocation, invocation->overview_path ? work_with_log : work, error);
}

const struct command validate_command = {
    .name = "validate",
    .operands = "PROBLEM [FILE...]",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .summary = "See that test files keep to a problem's format and limits.",
    .example = "grundy validate problem:wand.game tests/*.in",
    .narrowings = {{"protocol", "testlib|kattis", NULL}},
    .reads_files = true,
    .run = run,
};
