#ifndef GAMES_OCTAL_SCANNING_H
#define GAMES_OCTAL_SCANNING_H

#include "games/octal/job.h"

/* False only for lack of memory. */
bool fill_by_scanning(struct octal_job *job);

#endif
