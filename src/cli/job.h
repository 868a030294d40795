/* The frame of most commands: one game, and one output. */
#ifndef CLI_JOB_H
#define CLI_JOB_H

#include "cli/cli.h"
#include "cli/system/output.h"

struct job {
    const struct invocation *invocation;
    grundy_game *game;
    struct output output;
    grundy_record record; /* for --stats */
    grundy_input *inputs; /* if the command reads files */
    size_t ninputs;
    bool drops_output; /* a file that -o names is not to be made */
};

/* No input is read unless the output spares them all. */
enum exit_status job_run(const struct invocation *invocation, job_fn *work, grundy_error *error);

#endif
