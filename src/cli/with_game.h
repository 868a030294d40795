/* The frame of most commands: one game, and one output. */
#ifndef CLI_WITH_GAME_H
#define CLI_WITH_GAME_H

#include "cli/stats.h"
#include "cli/system/output.h"

struct job {
    const struct invocation *invocation;
    grundy_game *game;
    struct output output;
    struct stats stats;
    /* The operands after the GAME as files, or else standard input. */
    grundy_input *inputs;
    size_t ninputs;
    bool drops_output; /* a file that -o names is not to be made */
};

typedef enum exit_status job_fn(struct job *job, grundy_error *error);

enum exit_status with_game(const struct invocation *invocation, job_fn *work, grundy_error *error);

/* The same, with inputs. None is read unless the output spares them all. */
enum exit_status with_inputs(const struct invocation *invocation, job_fn *work,
                             grundy_error *error);

#endif
