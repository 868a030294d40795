#ifndef GAMES_SUBTRACTION_MASKS_H
#define GAMES_SUBTRACTION_MASKS_H

#include "games/subtraction/job.h"

/* Stops early at a value that is too large for its planes, or for those that the budget has room
 * for. */
bool fill_by_masks(struct subtraction_job *job, grundy_error *error);

#endif
