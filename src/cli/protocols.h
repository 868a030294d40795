/* `check` and `validate` as contest systems call them. */
#ifndef CLI_PROTOCOLS_H
#define CLI_PROTOCOLS_H

#include "cli/cli.h"

/* The first that the bare arguments name, since even a mistake in them must get its status. */
enum protocol protocol_of(int argc, char *const *argv);

/* Removes testlib's -appes, which is no option of ours. Returns whether it was there. */
bool protocol_take_appes(int *argc, char **argv);

int protocol_exit_code(enum protocol protocol, enum exit_status status);

enum exit_status protocol_check(struct invocation *invocation, grundy_error *error);

#endif
