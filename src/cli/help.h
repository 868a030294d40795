/* The commands; and the help, manual page and completion that follow from the tables. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "cli/cli.h"

/* NULL if there is none. */
const struct command *command_named(const char *name);

enum topic { TOPIC_MAN, TOPIC_BASH, TOPIC_USAGE, TOPIC_VERSION };

/* With a command, the topic is its usage. */
bool help_show(enum topic topic, const struct command *command, grundy_error *error);

#endif
