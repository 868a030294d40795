#include "cli/certificate.h"
#include "cli/job.h"
#include "cli/system/terminal.h"

static enum exit_status work(struct job *job, grundy_error *error)
{
    struct certificate certificate = {.path = job->invocation->certificate_path};
    const char *format = option_value(job->invocation, "format");
    grundy_proof proof = {0};
    const bool succeeded = !grundy_prove(job->game, NULL, output_of(&job->output),
                                         certificate_output(&certificate), &proof, error);
    job->drops_output = succeeded && !proof.by && format && !strcmp(format, "dot");
    if (job->drops_output) {
        grundy_error note;
        fail(&note, GRUNDY_OK, "there is no automaton to draw, since %s", proof.reason);
        terminal_say(note.message);
    }
    return certificate_close(&certificate, succeeded, proof.by, error);
}

static enum exit_status run(struct invocation *invocation, grundy_error *error)
{
    return certificate_check_path(invocation, error) ? job_run(invocation, work, error)
                                                     : EXIT_TROUBLE;
}

const struct command prove_command = {
    .name = "prove",
    .operands = "GAME",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Find and prove a formula for all positions, and say what it is.",
    .example = "grundy prove 'move x -> x - 1; move x -> x / 2 if x > 0'",
    .narrowings = {{"print", "outcome|grundy",
                    "prove just this (the values, or else the outcomes)"},
                   {"format", "text|dot", "dot draws the automaton"}},
    .run = run,
};
