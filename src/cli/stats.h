/* The closing record of `--stats`. */
#ifndef CLI_STATS_H
#define CLI_STATS_H

#include "cli/cli.h"

struct stats {
    double start_seconds;
    grundy_record record;
};

/* Starts the clock and opens the GAME. Reading its rules counts as table time. */
bool stats_open_game(struct stats *stats, grundy_game **game, const struct invocation *invocation,
                     grundy_error *error);

void stats_show(const struct stats *stats, const struct invocation *invocation);

#endif
