#include "base/ring.h"

#include <omp.h>
#include <pthread.h>

#include "base/machine.h"

enum { SPARE_SLOTS = 4, MAX_SLOTS = 2 * MAX_THREADS + SPARE_SLOTS };

struct ring {
    const struct ring_job *job;
    size_t nslots;
    pthread_mutex_t mutex;
    pthread_cond_t changed;
    size_t nclaimed, nretired;
    bool claiming, retiring, exhausted, stopped;
    size_t slot_of[MAX_SLOTS];    /* by item number modulo nslots */
    bool finished[MAX_SLOTS];     /* by slot */
    size_t free_slots[MAX_SLOTS]; /* a stack: the slot freed last is the one still in cache */
};

size_t ring_slots(unsigned threads)
{
    return threads == 1 ? 1 : 2 * (size_t)threads + SPARE_SLOTS;
}

static size_t count_free(const struct ring *ring)
{
    return ring->nslots - (ring->nclaimed - ring->nretired);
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
    ring->finished[slot] = false;
    ring->free_slots[count_free(ring)] = slot;
    ring->nretired++;
    pthread_cond_broadcast(&ring->changed);
}

static void claim_and_work(struct ring *ring)
{
    size_t slot = ring->free_slots[count_free(ring) - 1];
    ring->slot_of[ring->nclaimed++ % ring->nslots] = slot;
    ring->claiming = true;
    pthread_mutex_unlock(&ring->mutex);
    bool claimed = ring->job->claim(ring->job->context, slot);
    pthread_mutex_lock(&ring->mutex);
    ring->claiming = false;
    pthread_cond_broadcast(&ring->changed);
    if (!claimed) {
        ring->exhausted = true;
        ring->nclaimed--;
        return;
    }
    pthread_mutex_unlock(&ring->mutex);
    ring->job->work(ring->job->context, slot);
    pthread_mutex_lock(&ring->mutex);
    ring->finished[slot] = true;
}

static void take_part(struct ring *ring)
{
    pthread_mutex_lock(&ring->mutex);
    while (!ring->stopped && !(ring->exhausted && ring->nretired == ring->nclaimed)) {
        if (!ring->retiring && ring->nretired < ring->nclaimed && ring->finished[oldest_slot(ring)])
            retire_oldest(ring);
        else if (!ring->claiming && !ring->exhausted && count_free(ring) > 0)
            claim_and_work(ring);
        else
            pthread_cond_wait(&ring->changed, &ring->mutex);
    }
    pthread_mutex_unlock(&ring->mutex);
}

unsigned ring_run(const struct ring_job *job, unsigned threads)
{
    struct ring ring = {.job = job,
                        .nslots = ring_slots(threads),
                        .mutex = PTHREAD_MUTEX_INITIALIZER,
                        .changed = PTHREAD_COND_INITIALIZER};
    for (size_t slot = 0; slot < ring.nslots; slot++)
        ring.free_slots[slot] = slot;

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
