#ifndef GAMES_SUBTRACTION_RANGES_H
#define GAMES_SUBTRACTION_RANGES_H

#include "games/subtraction/job.h"

/* Works for any amounts and any values. */
bool fill_by_ranges(struct subtraction_job *job, grundy_error *error);

#endif
