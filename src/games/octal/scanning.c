/*
 * The plain method. Nearly all of a heap's splits have both parts well below it, so threads scan
 * several heaps at once. The few moves that lead to a heap still in work are added in order, and
 * seldom change the mex.
 */
#include <stdatomic.h>

#include "base/ring.h"
#include "games/octal/filling.h"

struct slot {
    struct octal_scan scan;
    uint64_t nknown;
    uint32_t mex; /* of the options that were known */
};

struct scanning {
    struct octal_job *job;
    _Atomic uint64_t
        known; /* the job's count and nvalues, in one word for the threads that claim */
};

static void publish(struct scanning *scanning)
{
    scanning->known = scanning->job->count << 32 | scanning->job->nvalues;
}

static void work(void *context, struct ring_block block)
{
    struct scanning *scanning = context;
    struct slot *slot = block.room;
    uint64_t known = scanning->known;
    slot->nknown = known >> 32;
    octal_scan_begin(&slot->scan, block.first, slot->nknown, (uint32_t)known);
    if (slot->nknown == slot->scan.heap)
        octal_scan_mark_near(&slot->scan, scanning->job->table, slot->nknown);
    slot->mex = octal_scan_mex(&slot->scan, scanning->job->table, 0, slot->scan.nvalues);
}

static bool retire(void *context, struct ring_block block)
{
    struct scanning *scanning = context;
    struct slot *slot = block.room;
    const struct octal_table *table = scanning->job->table;
    if (slot->scan.nvalues != scanning->job->nvalues)
        work(context, block);
    octal_scan_mark_near(&slot->scan, table, slot->nknown);
    if (slot->scan.seen[slot->mex])
        slot->mex = octal_scan_mex(&slot->scan, table, slot->mex, slot->scan.nvalues);
    bool appended = octal_job_append(scanning->job, slot->mex);
    publish(scanning);
    return appended && (scanning->job->count % 64 != 0 || octal_job_report(scanning->job));
}

bool fill_by_scanning(struct octal_job *job)
{
    struct scanning scanning = {.job = job};
    publish(&scanning);
    return ring_for((struct ring_loop){job->count, job->end, 1, work, retire, &scanning,
                                       .room_nbytes = sizeof(struct slot)},
                    job->threads);
}
