/* Runs gnuplot or dot, without a shell. */
#ifndef CLI_DRAWING_H
#define CLI_DRAWING_H

#include "cli/system/output.h"

/* Gives `script` to the program, and copies its picture to the output. `package` provides it. */
bool drawing_run(char *const *arguments, const char *package, FILE *script, struct output *output,
                 grundy_error *error);

#endif
