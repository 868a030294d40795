#ifndef GAMES_SUBTRACTION_MASKS_H
#define GAMES_SUBTRACTION_MASKS_H

#include "games/subtraction/job.h"

/* Stops early if 64 or more is a common value, or if the budget has no room for the masks. */
bool fill_by_masks(struct subtraction_job *job, grundy_error *error);

#endif
