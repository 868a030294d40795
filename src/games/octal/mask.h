/*
 * Under a bit mask, a value is common if it has odd parity, else rare; so two common values add up
 * to a rare one. If all amounts that allow a split have one parity, so has the sum of a split's
 * parts, and the heap's own parity can serve as one more bit under the mask.
 */
#ifndef GAMES_OCTAL_MASK_H
#define GAMES_OCTAL_MASK_H

#include "games/octal/job.h"

struct mask {
    uint32_t bits;
    unsigned parity_bit, amount_parity; /* parity_bit is 0 if the amounts' parities are mixed */
    uint64_t nrare;                     /* of the known heaps */
};

/* Chooses the mask that leaves the fewest heaps rare. False for lack of memory. */
bool mask_choose(struct mask *mask, const struct octal_job *job);

bool mask_is_common(const struct mask *mask, uint64_t heap, uint32_t value);

#endif
