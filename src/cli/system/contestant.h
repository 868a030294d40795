/* Runs a solution under test, without a shell. */
#ifndef CLI_SYSTEM_CONTESTANT_H
#define CLI_SYSTEM_CONTESTANT_H

#include "grundy.h"

struct contestant {
    char *const *arguments; /* ending in NULL */
    double timeout_seconds;
};

/* Serves as a grundy_solver, with a contestant as its context. It leaves no process of that run
 * behind. */
grundy_status contestant_solve(void *context, const char *input, size_t nbytes,
                               grundy_output answers, grundy_error *failure);

#endif
