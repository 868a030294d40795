/*
 * Ordered parallel work. Items are claimed in order, worked on by any thread, and retired in
 * order. Threads run ahead into a bounded ring of slots and soon sleep when they must wait:
 * spinning, as OpenMP's `ordered` does, is ruinous when other programs want the cores.
 */
#ifndef BASE_RING_H
#define BASE_RING_H

#include <stdbool.h>
#include <stddef.h>

#include "base/machine.h"

enum { RING_SPARE_SLOTS = 4, RING_MAX_SLOTS = 2 * MAX_THREADS + RING_SPARE_SLOTS };

struct ring_job {
    /* Puts the next item in a slot. False when there is none. One thread at a time. */
    bool (*claim)(void *context, size_t slot);
    void (*work)(void *context, size_t slot);
    /* False stops the job, and later items are not retired. One thread at a time. */
    bool (*retire)(void *context, size_t slot);
    void *context;
};

/* How many slots a job on this many threads must have. */
size_t ring_slots(unsigned threads);

/* Returns the number of threads that OpenMP granted. */
unsigned ring_run(const struct ring_job *job, unsigned threads);

/*
 * Runs a task on this thread, and keeps others at hand for all the rings that it runs. Many short
 * rings need that, since OpenMP spins at the start and end of each region.
 */
bool ring_keep_threads(unsigned threads, bool (*task)(void *context), void *context);

#endif
