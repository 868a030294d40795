/* A stretch of a subtraction game's table that is to be filled, by either method. */
#ifndef GAMES_SUBTRACTION_FILLING_H
#define GAMES_SUBTRACTION_FILLING_H

#include "games/heaps/heap_game.h"
#include "games/subtraction/amounts.h"

enum { STEPS_PER_OPTION = 3 };

struct subtraction_job {
    struct heap_table *table;
    const struct amounts *amounts;
    uint64_t count; /* of heaps that are wanted */
    const struct settings *settings;
    struct meter *meter;
    unsigned threads;              /* at most; 0 is what OpenMP offers */
    const struct heap_game *heaps; /* to report to, or NULL */
    bool pauses;
};

static inline bool subtraction_job_goes_on(const struct subtraction_job *job)
{
    return job->table->count < job->count && !meter_is_spent(job->meter) && !job->pauses;
}

static inline void subtraction_job_report(struct subtraction_job *job)
{
    job->pauses = job->heaps && !heap_game_report(job->heaps, job->table->count);
}

/* Stops early at a value that needs more planes than are worthwhile, or than the budget allows. */
bool fill_by_masks(struct subtraction_job *job, grundy_error *error);

/* Works for any amounts and any values. */
bool fill_by_ranges(struct subtraction_job *job, grundy_error *error);

#endif
