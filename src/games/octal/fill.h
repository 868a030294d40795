/* The two ways to extend an octal game's table. Both give the same values. */
#ifndef GAMES_OCTAL_FILL_H
#define GAMES_OCTAL_FILL_H

#include "games/octal/mex.h"

struct octal_job {
    const struct octal_table *table;
    uint64_t count, end; /* the heaps that are known, and how many are wanted */
    uint32_t nvalues;    /* a power of two above every known value */
    bool outgrown;       /* the next value would not fit in the table */
    uint64_t nsplits;    /* that the method looks at, per heap and splitting digit */
    unsigned threads;
    const grundy_observer *observer;
    uint64_t max_count; /* what progress is measured against */
};

static inline void octal_job_report(const struct octal_job *job)
{
    observer_progress(job->observer, "table", job->count, job->max_count);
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

/* These return false only for lack of memory. */
bool fill_by_scanning(struct octal_job *job);

/* Does nothing unless few heaps are rare, and stops early if it must choose a new mask. */
bool fill_by_rare_values(struct octal_job *job);

#endif
