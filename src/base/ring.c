#include "base/ring.h"

#include <omp.h>
#include <pthread.h>
#include <stdatomic.h>

/* Waking a thread takes about as long as reading a chunk, so a wait this short is spent awake. */
static const double patience_seconds = 100e-6;

enum slot_state { SLOT_FREE, SLOT_IN_WORK, SLOT_FINISHED };

struct ring {
    const struct ring_job *job;
    size_t nslots;
    bool has_spare_cores;
    pthread_mutex_t mutex;
    pthread_cond_t changed;
    atomic_size_t nchanges;
    size_t nclaimed, nretired;
    bool claiming, retiring, exhausted, stopped;
    size_t slot_of[RING_MAX_SLOTS]; /* by item number modulo nslots */
    enum slot_state states[RING_MAX_SLOTS];
};

size_t ring_slots(unsigned threads)
{
    return threads == 1 ? 1 : 2 * (size_t)threads + RING_SPARE_SLOTS;
}

static void announce_change(struct ring *ring)
{
    ring->nchanges++;
    pthread_cond_broadcast(&ring->changed);
}

static void await_change(struct ring *ring)
{
    size_t seen = ring->nchanges;
    if (ring->has_spare_cores) {
        pthread_mutex_unlock(&ring->mutex);
        double deadline = machine_seconds() + patience_seconds;
        while (ring->nchanges == seen && machine_seconds() < deadline)
            continue;
        pthread_mutex_lock(&ring->mutex);
    }
    if (ring->nchanges == seen)
        pthread_cond_wait(&ring->changed, &ring->mutex);
}

static size_t oldest_slot(const struct ring *ring)
{
    return ring->slot_of[ring->nretired % ring->nslots];
}

static void retire_oldest(struct ring *ring)
{
    size_t slot = oldest_slot(ring);
    ring->retiring = true;
    pthread_mutex_unlock(&ring->mutex);
    bool go_on = ring->job->retire(ring->job->context, slot);
    pthread_mutex_lock(&ring->mutex);
    ring->retiring = false;
    ring->stopped = !go_on;
    ring->states[slot] = SLOT_FREE;
    ring->nretired++;
    announce_change(ring);
}

/* Each thread looks first at slots of its own, whose buffers are in its core's cache. */
static size_t free_slot(const struct ring *ring)
{
    size_t slot = (size_t)omp_get_thread_num() * ring->nslots / (size_t)omp_get_num_threads();
    while (ring->states[slot] != SLOT_FREE)
        slot = (slot + 1) % ring->nslots;
    return slot;
}

static void claim_and_work(struct ring *ring)
{
    size_t slot = free_slot(ring);
    ring->states[slot] = SLOT_IN_WORK;
    ring->claiming = true;
    pthread_mutex_unlock(&ring->mutex);
    bool claimed = ring->job->claim(ring->job->context, slot);
    pthread_mutex_lock(&ring->mutex);
    ring->claiming = false;
    ring->exhausted = !claimed;
    announce_change(ring);
    if (!claimed)
        return;
    ring->slot_of[ring->nclaimed++ % ring->nslots] = slot;
    pthread_mutex_unlock(&ring->mutex);
    ring->job->work(ring->job->context, slot);
    pthread_mutex_lock(&ring->mutex);
    ring->states[slot] = SLOT_FINISHED;
}

static void take_part(struct ring *ring)
{
    pthread_mutex_lock(&ring->mutex);
    while (!ring->stopped && !(ring->exhausted && ring->nretired == ring->nclaimed)) {
        size_t nopen = ring->nclaimed - ring->nretired;
        if (!ring->retiring && nopen > 0 && ring->states[oldest_slot(ring)] == SLOT_FINISHED)
            retire_oldest(ring);
        else if (!ring->claiming && !ring->exhausted && nopen < ring->nslots)
            claim_and_work(ring);
        else
            await_change(ring);
    }
    pthread_mutex_unlock(&ring->mutex);
}

unsigned ring_run(const struct ring_job *job, unsigned threads)
{
    struct ring ring = {.job = job,
                        .nslots = ring_slots(threads),
                        .has_spare_cores = (int)threads <= omp_get_num_procs(),
                        .mutex = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP,
                        .changed = PTHREAD_COND_INITIALIZER};
    unsigned granted = 0;
#pragma omp parallel num_threads(threads) reduction(+ : granted)
    {
        /* A thread that extends a game's table may want a team of its own. */
        omp_set_max_active_levels(2);
        take_part(&ring);
        granted++;
    }
    pthread_cond_destroy(&ring.changed);
    pthread_mutex_destroy(&ring.mutex);
    return granted;
}
