/*
 * Each heap's value is kept as a mask with one bit set, so a heap's options are an OR of masks and
 * its value is the lowest clear bit. A row of masks is a block of heaps, and for a far amount, one
 * that reaches back past the block's start, the whole row is merged at once. Only the near amounts
 * are left to do heap by heap.
 *
 * Masks are as few bytes wide as most values allow. An outsize value is found by a plain scan, and
 * its mask is 0, since it cannot change a mex that fits.
 */
#include <stdlib.h>
#include <string.h>

#include "games/subtraction/masks.h"
#include "kernels/dispatch.h"

enum {
    MAX_MASK_NBYTES = 8,
    MAX_SCANNED_VALUE = 126,
    NRECENT = ROW_NBYTES,
    STRETCH_NBYTES =
        16 * ROW_NBYTES, /* amounts that reach back past this are merged for all of it */
    LEAST_SLIDE = 2 * STRETCH_NBYTES, /* heaps between two moves of the window */
    AMPLE_SLIDE = 16 * STRETCH_NBYTES,
    MAX_WINDOW_NBYTES = 256 << 20,
    MERGED_NBYTES_PER_STEP = 32
};

struct masks {
    struct subtraction_job *job;
    const struct amounts *set;
    size_t mask_nbytes, block; /* a block is this many heaps */
    uint32_t *amounts;         /* the near ones, then the far ones as distances in bytes */
    size_t nnear, nfar;
    uint64_t reach; /* how many heaps before the next one the window keeps */
    uint8_t *window, *next, *end;
    uint64_t recent[NRECENT]; /* by heap modulo NRECENT */
    uint64_t first_heap, noutsize;
};

static void list_amounts(struct masks *masks, uint64_t count)
{
    const struct range *ranges = amounts_begin(masks->set);
    for (size_t i = 0; i < amounts_nranges(masks->set); i++) {
        for (uint64_t amount = ranges[i].low; amount <= ranges[i].high && amount < count;
             amount++) {
            if (amount < masks->block)
                masks->amounts[masks->nnear++] = (uint32_t)amount;
            else
                masks->amounts[masks->nnear + masks->nfar++] =
                    (uint32_t)(amount * masks->mask_nbytes);
        }
    }
}

/* Writes a whole word, whose upper bytes the next mask replaces. */
static inline uint8_t *put_mask(uint8_t *next, uint64_t mask, size_t mask_nbytes)
{
    memcpy(next, &mask, sizeof mask);
    return next + mask_nbytes;
}

/* False once outsize values are so common that wider masks, or none, would be faster. */
static bool put_value(struct masks *masks, uint64_t heap, uint32_t value)
{
    enum { GRACE = 16 };
    uint64_t heaps_per_scan = masks->mask_nbytes < MAX_MASK_NBYTES ? 256 : 8;
    uint64_t mask = value < 8 * masks->mask_nbytes ? UINT64_C(1) << value : 0;
    masks->recent[heap % NRECENT] = mask;
    masks->next = put_mask(masks->next, mask, masks->mask_nbytes);
    return mask || ++masks->noutsize <= GRACE + (heap - masks->first_heap) / heaps_per_scan;
}

/* Fills the window from the table. Heaps below 0 are zeros: they are no options. */
static bool recall(struct masks *masks, const struct heap_table *table)
{
    uint64_t known = smaller(masks->reach, table->count);
    masks->first_heap = table->count - known;
    masks->next = masks->window + (masks->reach - known) * masks->mask_nbytes;
    for (uint64_t heap = masks->first_heap; heap < table->count; heap++)
        if (!put_value(masks, heap, heap_table_at(table, heap)))
            return false;
    return true;
}

/* Appends the next heap's value by a plain scan. False if these masks should go no further. */
static bool append_outsize(struct masks *masks, struct heap_table *table)
{
    const struct range *ranges = amounts_begin(masks->set);
    const uint64_t heap = table->count;
    bool seen[MAX_SCANNED_VALUE + 2] = {false};
    masks->job->steps_left -= (int64_t)(masks->nnear + masks->nfar);
    for (size_t i = 0; i < amounts_nranges(masks->set); i++)
        for (uint64_t amount = ranges[i].low; amount <= smaller(ranges[i].high, heap); amount++)
            seen[smaller(heap_table_at(table, heap - amount), MAX_SCANNED_VALUE + 1)] = true;
    for (uint32_t value = 8 * (uint32_t)masks->mask_nbytes; value <= MAX_SCANNED_VALUE; value++) {
        if (!seen[value]) {
            heap_table_append(table, value);
            return put_value(masks, heap, value);
        }
    }
    return false;
}

static void make_room(struct masks *masks)
{
    size_t kept_nbytes = masks->reach * masks->mask_nbytes;
    if (masks->end - masks->next >= STRETCH_NBYTES + 2 * ROW_NBYTES)
        return;
    memmove(masks->window, masks->next - kept_nbytes, kept_nbytes);
    masks->next = masks->window + kept_nbytes;
}

static inline __attribute__((always_inline)) uint64_t finish_heaps(struct masks *masks,
                                                                   size_t nnear,
                                                                   struct heap_table table,
                                                                   const uint8_t *far, uint64_t end)
{
    const size_t mask_nbytes = masks->mask_nbytes;
    const uint64_t all = UINT64_MAX >> (64 - 8 * mask_nbytes);
    const uint32_t *near = masks->amounts;
    uint8_t *next = masks->next;
    for (; table.count < end; far += mask_nbytes) {
        uint64_t options = 0;
        memcpy(&options, far, sizeof options);
        for (size_t i = 0; i < nnear; i++)
            options |= masks->recent[(table.count - near[i]) % NRECENT];
        uint64_t mask = ~options & (options + 1) & all;
        if (!mask)
            break;
        if (nnear)
            masks->recent[table.count % NRECENT] = mask;
        next = put_mask(next, mask, mask_nbytes);
        heap_table_append(&table, lowest_bit(mask));
    }
    masks->next = next;
    return table.count;
}

/* False if the values outgrow the masks. The commonest case gets a loop of its own. */
static bool finish_block(struct masks *masks, struct heap_table *table, const uint8_t *row,
                         uint64_t end)
{
    const uint64_t start = table->count;
    do {
        const uint8_t *far = row + (table->count - start) * masks->mask_nbytes;
        if (masks->nnear == 0 && table->value_nbytes == 1)
            table->count = finish_heaps(
                masks, 0, (struct heap_table){table->values, 1, table->count}, far, end);
        else
            table->count = finish_heaps(masks, masks->nnear, *table, far, end);
    } while (table->count < end && append_outsize(masks, table));
    return table->count == end;
}

static size_t count_below(const uint32_t *distances, size_t count, size_t known, uint64_t nbytes)
{
    while (known < count && distances[known] < nbytes)
        known++;
    return known;
}

/* A few neighbouring distances at a time, so that the masks they share are read from the cache. */
static void merge_stretch(const struct kernel *kernel, uint8_t *merged, const uint8_t *here,
                          const uint32_t *distances, size_t count)
{
    enum { NEIGHBOURS = 32 };
    for (size_t i = 0; i < count; i += NEIGHBOURS)
        for (size_t row = 0; row < STRETCH_NBYTES; row += ROW_NBYTES)
            kernel->merge(merged + row, here + row, distances + i, smaller(NEIGHBOURS, count - i));
}

static void fill_blocks(struct masks *masks)
{
    struct subtraction_job *job = masks->job;
    struct heap_table *table = job->table;
    const struct kernel *kernel = kernel_for(job->settings->isa);
    const uint32_t *distances = masks->amounts + masks->nnear;
    size_t nclose = count_below(distances, masks->nfar, 0, STRETCH_NBYTES);
    size_t nusable = nclose;
    size_t block_nbytes = masks->block * masks->mask_nbytes;
    while (subtraction_job_goes_on(job)) {
        _Alignas(64) uint8_t far[STRETCH_NBYTES + 2 * ROW_NBYTES] = {0};
        uint64_t end = smaller(table->count + STRETCH_NBYTES / masks->mask_nbytes, job->count);
        nusable = count_below(distances, masks->nfar, nusable, end * masks->mask_nbytes);
        job->steps_left -=
            (int64_t)((end - table->count) *
                      (masks->nnear + nusable * masks->mask_nbytes / MERGED_NBYTES_PER_STEP));
        make_room(masks);
        merge_stretch(kernel, far, masks->next, distances + nclose, nusable - nclose);
        for (uint8_t *row = far; table->count < end; row += block_nbytes) {
            /* A row may overlap the next block's first mask, which is not ready to be merged. */
            uint8_t overlap[MAX_MASK_NBYTES];
            memcpy(overlap, row + block_nbytes, sizeof overlap);
            kernel->merge(row, masks->next, distances, nclose);
            if (!finish_block(masks, table, row, smaller(table->count + masks->block, end)))
                return;
            memcpy(row + block_nbytes, overlap, sizeof overlap);
        }
        observer_progress(&job->settings->observer, "table", table->count, job->count);
    }
}

/* False for lack of memory. */
static bool fill_with_width(struct subtraction_job *job, size_t mask_nbytes)
{
    const uint64_t count = job->count;
    struct masks masks = {.job = job,
                          .set = job->amounts,
                          .mask_nbytes = mask_nbytes,
                          .block = ROW_NBYTES / mask_nbytes,
                          .reach = smaller(amounts_largest(job->amounts), count)};
    uint64_t nheaps = masks.reach + larger(masks.reach, smaller(count + LEAST_SLIDE, AMPLE_SLIDE));
    uint64_t spare_nbytes = job->settings->max_memory_nbytes - count * job->table->value_nbytes;
    if (nheaps * mask_nbytes > smaller(spare_nbytes, MAX_WINDOW_NBYTES))
        return true;
    masks.amounts = calloc(amounts_count_up_to(job->amounts, count) + 1, sizeof *masks.amounts);
    masks.window = calloc(nheaps, mask_nbytes);
    bool allocated = masks.amounts && masks.window;
    if (allocated && recall(&masks, job->table)) {
        masks.end = masks.window + nheaps * mask_nbytes;
        list_amounts(&masks, count);
        fill_blocks(&masks);
    }
    free(masks.amounts);
    free(masks.window);
    return allocated;
}

bool fill_by_masks(struct subtraction_job *job, grundy_error *error)
{
    for (size_t nbytes = 1; nbytes <= MAX_MASK_NBYTES && subtraction_job_goes_on(job); nbytes++)
        if (!fill_with_width(job, nbytes))
            return fail_memory(error);
    return true;
}
