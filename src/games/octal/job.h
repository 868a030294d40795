/* A stretch of an octal game's table that is to be filled, by either method. */
#ifndef GAMES_OCTAL_JOB_H
#define GAMES_OCTAL_JOB_H

#include "games/heaps/heap_game.h"
#include "games/octal/mex.h"

struct octal_job {
    const struct octal_table *table;
    uint64_t count, end; /* the heaps that are known, and how many are wanted */
    uint32_t nvalues;    /* a power of two above every known value */
    bool outgrown;       /* the next value would not fit in the table */
    uint64_t nsplits;    /* that the method looks at, per heap and splitting digit */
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

#endif
