/*
 * The table grows by a stretch of heaps at a time, which goes through the planes from the lowest up
 * until no heap is open. A plane needs nothing from those above it. So one thread can take a
 * stretch through the lower planes while another takes the stretch before it through the upper
 * ones.
 */
#include "games/subtraction/filling.h"

#include <stdlib.h>
#include <string.h>

#include "base/ring.h"
#include "games/subtraction/plane.h"
#include "kernels/kernel.h"

enum {
    OPTIONS_PER_STRETCH = 1 << 22,
    MAX_STRETCH = 1 << 16,
    STRETCHES_FOR_THREADS = 8,
    NSTAGES = 2,
    MAX_SLOTS = 8, /* what a ring of two threads has */
    MAX_WINDOWS_NBYTES = 256 << 20
};

struct stretch {
    uint8_t *values;
    size_t count;
    uint64_t noptions;
};

struct masks {
    struct subtraction_job *job;
    struct plane_rules rules;
    struct plane planes[MAX_PLANES];
    size_t nplanes, max_planes, nlower;
    struct stretch stretches[MAX_SLOTS];
    size_t stretch_count;
    uint64_t nbegun, goal; /* heaps: those that have entered the lowest plane, and that are to */
    bool outgrown, out_of_memory;
};

static bool add_plane(struct masks *masks)
{
    masks->outgrown = masks->nplanes == masks->max_planes;
    if (masks->outgrown)
        return false;
    masks->out_of_memory =
        !plane_open(&masks->planes[masks->nplanes], &masks->rules, masks->nplanes);
    masks->nplanes += !masks->out_of_memory;
    return !masks->out_of_memory;
}

/* Values as bytes, where 255 stands for any larger. Returns the largest. */
static uint8_t narrow(uint8_t *restrict bytes, struct heap_table table, uint64_t start,
                      size_t count)
{
    uint8_t most = 0;
    for (size_t i = 0; i < count; i++) {
        bytes[i] = table.value_nbytes == 1
                       ? ((const uint8_t *)table.values)[start + i]
                       : (uint8_t)smaller(heap_table_at(&table, start + i), UINT8_MAX);
        most = bytes[i] > most ? bytes[i] : most;
    }
    return most;
}

/* Gives the planes those heaps of the table that are options of the heaps to come. */
static bool recall(struct masks *masks)
{
    enum { PIECE = 4 * ROW_NBYTES };
    const struct heap_table *table = masks->job->table;
    uint64_t start = table->count - smaller(masks->rules.reach, table->count);
    for (; start < table->count; start += PIECE) {
        uint8_t values[PIECE];
        size_t count = smaller(PIECE, table->count - start);
        uint8_t most = narrow(values, *table, start, count);
        while (most >= PLANE_NVALUES * masks->nplanes)
            if (!add_plane(masks))
                return false;
        for (size_t i = 0; i < masks->nplanes; i++)
            plane_recall(&masks->planes[i], values, count);
    }
    return true;
}

static size_t whole_rows(size_t count)
{
    return (count + ROW_NBYTES - 1) / ROW_NBYTES * ROW_NBYTES;
}

static void pass_planes(struct masks *masks, struct stretch *stretch, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++)
        stretch->noptions +=
            plane_fill(&masks->planes[i], &masks->rules, stretch->values, stretch->count);
}

static bool begin_stretch(void *context, size_t slot)
{
    struct masks *masks = context;
    struct stretch *stretch = &masks->stretches[slot];
    if (masks->nbegun == masks->goal)
        return false;
    stretch->count = smaller(masks->stretch_count, masks->goal - masks->nbegun);
    stretch->noptions = 0;
    masks->nbegun += stretch->count;
    memset(stretch->values, 0, whole_rows(stretch->count));
    pass_planes(masks, stretch, 0, masks->nlower);
    return true;
}

/* Both stages must see the stretches in order, so nothing is left to do between them. */
static void hand_over(void *context, size_t slot)
{
    (void)context;
    (void)slot;
}

static void append_values(struct heap_table *table, const uint8_t *values, size_t count)
{
    struct heap_table end = *table;
    if (table->value_nbytes == 1)
        memcpy((uint8_t *)table->values + table->count, values, count);
    else
        for (size_t i = 0; i < count; i++)
            heap_table_append(&end, values[i]);
    table->count += count;
}

static bool goes_on(const struct masks *masks)
{
    return subtraction_job_goes_on(masks->job) && !masks->outgrown && !masks->out_of_memory;
}

static bool finish_stretch(void *context, size_t slot)
{
    struct masks *masks = context;
    struct subtraction_job *job = masks->job;
    struct stretch *stretch = &masks->stretches[slot];
    const uint8_t *open = NULL;
    pass_planes(masks, stretch, masks->nlower, masks->nplanes);
    while ((open = memchr(stretch->values, PLANE_NVALUES * (int)masks->nplanes, stretch->count)) &&
           add_plane(masks))
        pass_planes(masks, stretch, masks->nplanes - 1, masks->nplanes);
    append_values(job->table, stretch->values,
                  open ? (size_t)(open - stretch->values) : stretch->count);
    meter_charge(job->meter, STEPS_PER_OPTION * stretch->noptions);
    subtraction_job_report(job);
    return goes_on(masks);
}

/* Larger heaps have more planes, so those are shared out anew each time the table has doubled. */
static void fill_stretches(struct masks *masks, unsigned threads)
{
    const struct ring_job stages = {begin_stretch, hand_over, finish_stretch, .context = masks};
    masks->nbegun = masks->job->table->count;
    while (goes_on(masks)) {
        size_t length = masks->stretch_count;
        masks->goal =
            smaller(masks->nbegun + (masks->nbegun / length + 1) * length, masks->job->count);
        masks->nlower = masks->nplanes / 2;
        if (threads > 1 && masks->nlower > 0 &&
            masks->goal - masks->nbegun >= STRETCHES_FOR_THREADS * length)
            ring_run(&stages, threads);
        else
            while (begin_stretch(masks, 0) && finish_stretch(masks, 0))
                continue;
    }
}

/* Each plane costs every amount again, so sliding counts win where few ranges give large values. */
static size_t count_affordable_planes(const struct masks *masks)
{
    const struct subtraction_job *job = masks->job;
    uint64_t spare_nbytes =
        job->settings->max_memory_nbytes - job->count * job->table->value_nbytes;
    return smaller(smaller(8 + amounts_nranges(job->amounts) / 8, MAX_PLANES),
                   smaller(spare_nbytes, MAX_WINDOWS_NBYTES) / masks->rules.window_nbytes);
}

static void fill_with_rules(struct masks *masks)
{
    const struct subtraction_job *job = masks->job;
    uint64_t nwanted = job->count - job->table->count;
    masks->max_planes = count_affordable_planes(masks);
    masks->stretch_count = whole_rows(smaller(OPTIONS_PER_STRETCH / (masks->rules.namounts + 1) + 1,
                                              smaller(nwanted, MAX_STRETCH)));
    unsigned threads = nwanted < STRETCHES_FOR_THREADS * masks->stretch_count
                           ? 1
                           : (unsigned)smaller(machine_threads(job->threads), NSTAGES);
    uint8_t *values = malloc(ring_slots(threads) * masks->stretch_count);
    masks->out_of_memory = !values;
    for (size_t i = 0; values && i < ring_slots(threads); i++)
        masks->stretches[i].values = values + i * masks->stretch_count;
    if (values && recall(masks))
        fill_stretches(masks, threads);
    for (size_t i = 0; i < masks->nplanes; i++)
        free(masks->planes[i].window);
    free(values);
}

bool fill_by_masks(struct subtraction_job *job, grundy_error *error)
{
    struct masks masks = {.job = job, .rules.kernel = kernel_for(job->settings->isa)};
    if (!subtraction_job_goes_on(job))
        return true;
    if (!plane_rules_init(&masks.rules, job->amounts, job->table->count, job->count))
        return fail_memory(error);
    fill_with_rules(&masks);
    free(masks.rules.amounts);
    return !masks.out_of_memory || fail_memory(error);
}
