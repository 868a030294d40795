#ifndef GAMES_OCTAL_RARE_H
#define GAMES_OCTAL_RARE_H

#include "games/octal/job.h"

/*
 * Does nothing unless few heaps are rare, and stops early if it must choose a new mask. False only
 * for lack of memory.
 */
bool fill_by_rare_values(struct octal_job *job);

#endif
