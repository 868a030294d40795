#include "cli/cli.h"

const struct command *const commands[] = {
    &eval_command, &solve_command, &check_command,    &table_command,  &period_command,
    &plot_command, &gen_command,   &validate_command, &stress_command, NULL};
