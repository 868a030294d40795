/* Inputs named on the command line, where "-" is standard input. */
#ifndef CLI_INPUT_H
#define CLI_INPUT_H

#include "batch/reader.h"

bool input_open(struct source *source, const char *path, grundy_error *error);

#endif
