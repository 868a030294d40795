#ifndef CATALOG_PARSERS_PROGRAM_FILE_H
#define CATALOG_PARSERS_PROGRAM_FILE_H

#include "base/settings.h"
#include "language/program.h"

/* Reads and parses a problem file or a rules file. NULL after an error. */
struct program *program_read(const char *path, enum dialect dialect,
                             const struct settings *settings, grundy_error *error);

#endif
