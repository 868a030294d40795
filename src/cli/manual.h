/* The manual page, made from the tables that `--help` uses. */
#ifndef CLI_MANUAL_H
#define CLI_MANUAL_H

#include "cli/system/output.h"

void manual_write_page(struct output *output);

#endif
