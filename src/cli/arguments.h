/* From a command line to an invocation. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include "cli/cli.h"

/* Adds an option of the library, as if the command line ended with it. */
bool options_add(struct invocation *invocation, const char *name, const char *value,
                 grundy_error *error);

/* argv[0] is the command's name. */
bool arguments_parse(struct invocation *invocation, const struct command *command, int argc,
                     char **argv, grundy_error *error);

#endif
