/* A stretch of an octal game's table that is to be filled, by either method. */
#ifndef GAMES_OCTAL_FILLING_H
#define GAMES_OCTAL_FILLING_H

#include "games/heaps/heap_game.h"
#include "games/octal/mex.h"

struct octal_job {
    const struct octal_table *table;
    uint64_t count, end; /* the heaps that are known, and how many are wanted */
    uint32_t nvalues;    /* a power of two above every known value */
    bool outgrown;       /* the next value would not fit in the table */
    uint64_t nsplits;    /* parts that the method tries, per heap and splitting digit */
    unsigned threads;
    const struct heap_game *heaps;
    bool pauses;
};

/* False if the job is to pause. */
static inline bool octal_job_report(struct octal_job *job)
{
    job->pauses = !heap_game_report(job->heaps, job->count);
    return !job->pauses;
}

/* Enters the next heap's value. False if it does not fit. */
static inline bool octal_job_append(struct octal_job *job, uint32_t value)
{
    job->outgrown = value >= NVALUES;
    if (job->outgrown)
        return false;
    octal_table_set(job->table, job->count++, value);
    job->nvalues *= value == job->nvalues ? 2 : 1;
    return true;
}

/*
 * Under a bit mask, a value is common if it has odd parity, else rare; so two common values add up
 * to a rare one. If all amounts that allow a split have one parity, so has the sum of a split's
 * parts, and the heap's own parity can serve as one more bit under the mask.
 */
struct mask {
    uint32_t bits;
    unsigned parity_bit, amount_parity; /* parity_bit is 0 if the amounts' parities are mixed */
    uint64_t nrare;                     /* of the known heaps */
};

/* Chooses the mask that leaves the fewest heaps rare. False for lack of memory. */
bool mask_choose(struct mask *mask, const struct octal_job *job);

bool mask_is_common(const struct mask *mask, uint64_t heap, uint32_t value);

/* False only for lack of memory. */
bool fill_by_scanning(struct octal_job *job);

/*
 * Does nothing unless few heaps are rare, and stops early if it must choose a new mask. False only
 * for lack of memory.
 */
bool fill_by_rare_values(struct octal_job *job);

#endif
