#include "base/ring.h"

#include <assert.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "base/arithmetic.h"
#include "base/machine.h"
#include "base/openmp.h"
#include "base/platform.h"

/* Waking a thread takes about as long as reading a chunk, so a wait this short is spent awake. */
static const double patience_seconds = 100e-6;

enum slot_state { SLOT_FREE, SLOT_IN_WORK, SLOT_FINISHED };

/* The threads of one OpenMP region. The first leads, and the others help with its rings. */
struct crew {
    unsigned size;
    bool has_spare_cores, is_dismissed;
    pthread_mutex_t mutex;
    pthread_cond_t changed;
    atomic_size_t nchanges;
    struct ring *ring; /* or NULL */
    unsigned nhelping;
};

struct ring {
    const struct ring_job *job;
    struct crew *crew;
    unsigned threads;
    size_t nslots, nclaimed, nretired, nreleased;
    bool claiming, retiring, exhausted, stopped;
    uint16_t slot_of[RING_MAX_SLOTS]; /* by item number modulo nslots */
    uint8_t states[RING_MAX_SLOTS];
};

/* That this thread leads, or NULL. */
static _Thread_local struct crew *own_crew;

/* The total that this thread's rings add to, or NULL. */
static _Thread_local double *shared_seconds;

size_t ring_slots(unsigned threads)
{
    return threads == 1 ? 1 : 2 * (size_t)threads + RING_SPARE_SLOTS;
}

static void announce_change(struct crew *crew)
{
    crew->nchanges++;
    pthread_cond_broadcast(&crew->changed);
}

static void await_change(struct crew *crew)
{
    size_t seen = crew->nchanges;
    if (crew->has_spare_cores) {
        pthread_mutex_unlock(&crew->mutex);
        double deadline = machine_seconds() + patience_seconds;
        while (crew->nchanges == seen && machine_seconds() < deadline)
            continue;
        pthread_mutex_lock(&crew->mutex);
    }
    if (crew->nchanges == seen)
        pthread_cond_wait(&crew->changed, &crew->mutex);
}

static size_t oldest_slot(const struct ring *ring)
{
    return ring->slot_of[ring->nretired % ring->nslots];
}

static void retire_oldest(struct ring *ring)
{
    size_t slot = oldest_slot(ring);
    ring->retiring = true;
    pthread_mutex_unlock(&ring->crew->mutex);
    bool go_on = ring->job->retire(ring->job->context, slot);
    pthread_mutex_lock(&ring->crew->mutex);
    ring->retiring = false;
    ring->stopped = !go_on;
    ring->nretired++;
    if (ring->job->release) {
        announce_change(ring->crew);
        pthread_mutex_unlock(&ring->crew->mutex);
        ring->job->release(ring->job->context, slot);
        pthread_mutex_lock(&ring->crew->mutex);
    }
    ring->states[slot] = SLOT_FREE;
    ring->nreleased++;
    announce_change(ring->crew);
}

/* Each thread looks first at slots of its own, whose buffers are in its core's cache. */
static size_t free_slot(const struct ring *ring, unsigned thread)
{
    size_t slot = thread * ring->nslots / ring->threads;
    while (ring->states[slot] != SLOT_FREE)
        slot = (slot + 1) % ring->nslots;
    return slot;
}

static void claim_and_work(struct ring *ring, unsigned thread)
{
    pthread_mutex_t *mutex = &ring->crew->mutex;
    size_t slot = free_slot(ring, thread);
    ring->states[slot] = SLOT_IN_WORK;
    ring->claiming = true;
    pthread_mutex_unlock(mutex);
    bool claimed = ring->job->claim(ring->job->context, slot);
    pthread_mutex_lock(mutex);
    ring->claiming = false;
    ring->exhausted = !claimed;
    announce_change(ring->crew);
    if (!claimed)
        return;
    ring->slot_of[ring->nclaimed++ % ring->nslots] = (uint16_t)slot;
    pthread_mutex_unlock(mutex);
    ring->job->work(ring->job->context, slot);
    pthread_mutex_lock(mutex);
    ring->states[slot] = SLOT_FINISHED;
}

static bool is_over(const struct ring *ring)
{
    return ring->stopped || (ring->exhausted && ring->nretired == ring->nclaimed);
}

/* The crew's mutex is held. */
static void take_part(struct ring *ring, unsigned thread)
{
    while (!is_over(ring)) {
        bool has_open = ring->nclaimed > ring->nretired;
        bool has_free = ring->nclaimed - ring->nreleased < ring->nslots;
        if (!ring->retiring && has_open && ring->states[oldest_slot(ring)] == SLOT_FINISHED)
            retire_oldest(ring);
        else if (!ring->claiming && !ring->exhausted && has_free)
            claim_and_work(ring, thread);
        else
            await_change(ring->crew);
    }
}

static void help(struct crew *crew, unsigned thread)
{
    pthread_mutex_lock(&crew->mutex);
    while (!crew->is_dismissed) {
        if (crew->ring && thread < crew->ring->threads && !is_over(crew->ring)) {
            crew->nhelping++;
            take_part(crew->ring, thread);
            crew->nhelping--;
            announce_change(crew);
        } else {
            await_change(crew);
        }
    }
    pthread_mutex_unlock(&crew->mutex);
}

static bool lead(struct crew *crew, bool (*task)(void *context), void *context)
{
    struct crew *outer = own_crew;
    own_crew = crew;
    crew->size = (unsigned)omp_get_num_threads();
    bool succeeded = task(context);
    own_crew = outer;
    pthread_mutex_lock(&crew->mutex);
    crew->is_dismissed = true;
    announce_change(crew);
    pthread_mutex_unlock(&crew->mutex);
    return succeeded;
}

bool ring_keep_threads(unsigned threads, bool (*task)(void *context), void *context)
{
    struct crew crew = {.has_spare_cores = (int)threads <= omp_get_num_procs(),
                        .changed = PTHREAD_COND_INITIALIZER};
    bool succeeded = false;
    platform_init_mutex(&crew.mutex);
#ifdef _OPENMP
#pragma omp parallel num_threads(machine_team_size(threads))
#endif
    {
        /* A thread that extends a game's table may want a team of its own. */
        omp_set_max_active_levels(3);
        if (omp_get_thread_num() == 0)
            succeeded = lead(&crew, task, context);
        else
            help(&crew, (unsigned)omp_get_thread_num());
    }
    pthread_cond_destroy(&crew.changed);
    pthread_mutex_destroy(&crew.mutex);
    return succeeded;
}

/* Waits for those who have joined in, but for no one to arrive. */
static bool run_with_crew(void *context)
{
    struct ring *ring = context;
    struct crew *crew = ring->crew = own_crew;
    pthread_mutex_lock(&crew->mutex);
    ring->threads = (unsigned)smaller(ring->threads, crew->size);
    crew->ring = ring;
    announce_change(crew);
    take_part(ring, 0);
    while (crew->nhelping > 0)
        await_change(crew);
    crew->ring = NULL;
    pthread_mutex_unlock(&crew->mutex);
    return true;
}

static void run_alone(const struct ring_job *job)
{
    while (job->claim(job->context, 0)) {
        job->work(job->context, 0);
        bool go_on = job->retire(job->context, 0);
        if (job->release)
            job->release(job->context, 0);
        if (!go_on)
            return;
    }
}

static unsigned run(const struct ring_job *job, unsigned threads)
{
    if (threads == 1) {
        run_alone(job);
        return 1;
    }
    struct ring ring = {.job = job, .threads = threads, .nslots = ring_slots(threads)};
    if (own_crew && !own_crew->ring)
        run_with_crew(&ring);
    else
        ring_keep_threads(threads, run_with_crew, &ring);
    return ring.threads;
}

struct timed_job {
    const struct ring_job *job;
    double claim_seconds, retire_seconds;
};

static bool timed_claim(void *context, size_t slot)
{
    struct timed_job *timed = context;
    double start_seconds = machine_seconds();
    bool claimed = timed->job->claim(timed->job->context, slot);
    timed->claim_seconds += machine_seconds() - start_seconds;
    return claimed;
}

static void untimed_work(void *context, size_t slot)
{
    const struct timed_job *timed = context;
    timed->job->work(timed->job->context, slot);
}

static bool timed_retire(void *context, size_t slot)
{
    struct timed_job *timed = context;
    double start_seconds = machine_seconds();
    bool go_on = timed->job->retire(timed->job->context, slot);
    timed->retire_seconds += machine_seconds() - start_seconds;
    return go_on;
}

static void untimed_release(void *context, size_t slot)
{
    const struct timed_job *timed = context;
    timed->job->release(timed->job->context, slot);
}

void ring_count_shared_seconds(double *seconds)
{
    shared_seconds = seconds;
}

unsigned ring_run(const struct ring_job *job, unsigned threads)
{
    assert(threads >= 1 && threads <= MAX_THREADS);
    double *total = shared_seconds;
    if (!total)
        return run(job, threads);
    struct timed_job timed = {.job = job};
    double start_seconds = machine_seconds();
    shared_seconds = NULL; /* a ring within this one is part of a step */
    threads = run(&(struct ring_job){timed_claim, untimed_work, timed_retire, &timed,
                                     job->release ? untimed_release : NULL},
                  threads);
    shared_seconds = total;
    /* One thread may claim while another retires, so the two can add up to more than the whole. */
    double seconds = machine_seconds() - start_seconds - timed.claim_seconds - timed.retire_seconds;
    *total += seconds > 0 ? seconds : 0;
    return threads;
}

struct open_loop {
    struct ring_loop loop;
    uint64_t next;
    char *rooms;
    uint64_t *firsts; /* by slot */
};

static struct ring_block block_in(const struct open_loop *open, size_t slot)
{
    uint64_t first = open->firsts[slot];
    return (struct ring_block){first, smaller(open->loop.step, open->loop.end - first),
                               open->rooms ? open->rooms + slot * open->loop.room_nbytes : NULL};
}

static bool claim_block(void *context, size_t slot)
{
    struct open_loop *open = context;
    if (open->next >= open->loop.end)
        return false;
    open->firsts[slot] = open->next;
    open->next += block_in(open, slot).count;
    return true;
}

static void work_on_block(void *context, size_t slot)
{
    const struct open_loop *open = context;
    open->loop.work(open->loop.context, block_in(open, slot));
}

static bool retire_block(void *context, size_t slot)
{
    const struct open_loop *open = context;
    return !open->loop.retire || open->loop.retire(open->loop.context, block_in(open, slot));
}

unsigned ring_for(struct ring_loop loop, unsigned threads)
{
    assert(loop.step > 0 && (loop.room_nbytes || !loop.free_room));
    const size_t nslots = ring_slots(threads);
    uint64_t firsts[RING_MAX_SLOTS];
    struct open_loop open = {.loop = loop, .next = loop.first, .firsts = firsts};
    if (loop.room_nbytes) {
        open.rooms =
            loop.free_room ? calloc(nslots, loop.room_nbytes) : malloc(nslots * loop.room_nbytes);
        if (!open.rooms)
            return 0;
    }
    threads = ring_run(
        &(struct ring_job){claim_block, work_on_block, retire_block, .context = &open}, threads);
    for (size_t slot = 0; loop.free_room && slot < nslots; slot++)
        loop.free_room(open.rooms + slot * loop.room_nbytes);
    free(open.rooms);
    return threads;
}
