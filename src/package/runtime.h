/* A copy of the command that needs nothing of a judge but Linux, on the same kind of processor. */
#ifndef PACKAGE_RUNTIME_H
#define PACKAGE_RUNTIME_H

#include "package/folder.h"

/* Adds the program as "grundy". If it has shared libraries, adds those and their "loader" too. */
bool add_runtime(struct folder *folder, const char *part, const char *program,
                 const struct settings *settings, bool *has_loader);

#endif
