/* The frame of the commands that open one game and write a report on it. */
#ifndef CLI_WITH_GAME_H
#define CLI_WITH_GAME_H

#include "cli/cli.h"
#include "cli/output.h"

/* The game is held while this runs. */
typedef bool report_fn(const struct invocation *invocation, struct game *game,
                       struct output *output, grundy_error *error);

enum exit_status with_game(const struct invocation *invocation, report_fn *report,
                           grundy_error *error);

/* Writes the line "rules: ...". */
bool show_rules(const struct game *game, struct output *output, grundy_error *error);

#endif
