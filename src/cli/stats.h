/* The closing record of a run. */
#ifndef CLI_STATS_H
#define CLI_STATS_H

#include "cli/cli.h"
#include "formats/evaluate.h"

void stats_show(enum stats_format format, const struct evaluation *evaluation,
                const struct grundy_game *game, double seconds);

#endif
