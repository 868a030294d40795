/*
 * Ordered parallel work. Items are claimed in order, worked on by any thread, and retired in
 * order. Threads run ahead into a bounded ring of slots and soon sleep when they must wait:
 * spinning, as OpenMP's `ordered` does, is ruinous when other programs want the cores.
 */
#ifndef BASE_RING_H
#define BASE_RING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/machine.h"

enum { RING_SPARE_SLOTS = 4, RING_MAX_SLOTS = 2 * MAX_THREADS + RING_SPARE_SLOTS };

struct ring_block {
    uint64_t first, count;
    void *room; /* its own until it is retired, and then handed on as it is */
};

/* The numbers from `first` to just below `end`, in blocks of `step`. The last may be shorter. */
struct ring_loop {
    uint64_t first, end, step;
    void (*work)(void *context, struct ring_block block);
    bool (*retire)(void *context, struct ring_block block); /* as in a job; or NULL */
    void *context;
    size_t room_nbytes;
    void (*free_room)(void *room); /* rooms then begin as all zeros; or NULL */
};

/* Returns the number of threads that OpenMP granted, or 0 if there is no memory for the rooms. */
unsigned ring_for(struct ring_loop loop, unsigned threads);

/* For items that are not known in advance. */
struct ring_job {
    /* Puts the next item in a slot. False when there is none. One thread at a time. */
    bool (*claim)(void *context, size_t slot);
    void (*work)(void *context, size_t slot);
    /* False stops the job, and later items are not retired. One thread at a time. */
    bool (*retire)(void *context, size_t slot);
    void *context;
    /* Clears up after `retire`, while other threads retire later items; or NULL. */
    void (*release)(void *context, size_t slot);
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

/*
 * From now on, the rings that this thread runs add to *seconds the time that more threads could
 * share: all but that of claiming and retiring. NULL ends that.
 */
void ring_count_shared_seconds(double *seconds);

#endif
