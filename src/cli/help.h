/* The commands; and the help, manual page and completion that follow from the tables. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "cli/cli.h"

/* NULL if there is none. */
const struct command *command_named(const char *name);

/* Help for one command, or for the program if `command` is NULL. */
bool help_show(const struct command *command, grundy_error *error);
bool help_show_version(grundy_error *error);

/* Writes the manual page for "man", or the completion for "bash". */
bool help_generate(const char *kind, grundy_error *error);

#endif
