/* Runs a solution under test, without a shell, and leaves no process of that run behind. */
#ifndef CLI_SOLVER_H
#define CLI_SOLVER_H

#include "cli/cli.h"

/* The COMMAND after the PROBLEM. Its `solve` is NULL if there is none. */
grundy_solver solver_of(const struct invocation *invocation);

bool solver_check_timeout(const struct invocation *invocation, grundy_error *error);

#endif
