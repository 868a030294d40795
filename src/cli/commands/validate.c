#include "cli/options.h"
#include "cli/with_game.h"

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

static enum exit_status run(const struct invocation *invocation, grundy_error *error)
{
    /* Kattis sends the file to standard input, and its arguments name the test's groups. */
    struct invocation own = *invocation;
    while (own.protocol == PROTOCOL_KATTIS && own.noperands > 1)
        if (!options_add(&own, "group", own.operands[--own.noperands], error))
            return EXIT_TROUBLE;
    if (own.overview_path && own.output_path && outputs_clash(own.overview_path, own.output_path))
        return exit_status_of(
            fail(error, GRUNDY_BAD_ARGUMENT,
                 "the log and the report need a file each; name another for one of them"));
    return with_inputs(&own, own.overview_path ? work_with_log : work, error);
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
