/* A problem as a folder in the ICPC format, in its version "legacy". */
#ifndef PACKAGE_PACKAGE_H
#define PACKAGE_PACKAGE_H

#include "catalog/catalog.h"

bool package_make(const struct grundy_game *game, const struct settings *settings,
                  const grundy_packaging *packaging, struct sink *report, grundy_error *error);

#endif
