/* Tries someone's solution on generated inputs, from small to large. */
#ifndef API_STRESS_H
#define API_STRESS_H

#include "catalog/catalog.h"

/* Writes the smallest failing input that it finds, and explains in notes. */
bool stress_solver(const struct grundy_game *game, const struct settings *settings,
                   grundy_solver solver, struct sink *sink, grundy_finding *finding,
                   grundy_error *error);

#endif
