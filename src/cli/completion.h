/* Completion for bash, made from the tables of commands, options and games. */
#ifndef CLI_COMPLETION_H
#define CLI_COMPLETION_H

#include "cli/system/output.h"

void completion_write(struct output *output);

#endif
