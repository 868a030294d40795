#ifndef GAMES_SUBTRACTION_MASKS_H
#define GAMES_SUBTRACTION_MASKS_H

#include "games/subtraction/job.h"

/* Stops early at a value that needs more planes than are worthwhile, or than the budget allows. */
bool fill_by_masks(struct subtraction_job *job, grundy_error *error);

#endif
