/*
 * The rare-value method. Only splits with a rare part can give a common value, so if few heaps are
 * rare, they quickly show the least common value that is no option. That is nearly always the mex.
 * One thread runs ahead on this guess, while the others verify that each smaller rare value is an
 * option. A wrong guess is corrected, and what followed it is done again.
 */
#include <stdlib.h>

#include "base/ring.h"
#include "games/octal/filling.h"
#include "games/octal/sieve.h"

enum {
    HEAPS_PER_RARE = 12, /* at least; where more heaps are rare, the plain method is faster */
    BLOCK = 16,          /* heaps that are guessed together */
    MAX_BLOCKS = SIEVE_HEAPS / BLOCK,
    LEAST_SIEVED_BATCH = 256,
    LEAST_SIEVED_TABLE = 30000
};

#define NO_SURPRISE UINT32_MAX

struct slot {
    uint64_t first, end; /* verifying lowers `end` to a heap whose guess was wrong */
    uint32_t surprise;   /* that heap's value */
    uint32_t guesses[SIEVE_HEAPS];
    struct octal_scan scan;
    uint8_t sifted[ROW_NBYTES][SIEVE_MAX_VALUES + 64]; /* by eight heaps, then by value */
};

struct rare {
    struct octal_job *job;
    uint8_t common[2][NVALUES]; /* by the heap's parity, and its value */
    uint8_t may_be_rare[NVALUES];
    uint32_t *heaps; /* the rare ones from BLOCK on, rising */
    size_t count, capacity;
    struct sieve sieve; /* all zeros if there is none */
    struct slot *slots;

    struct octal_scan block[BLOCK];
    uint64_t nguessed, last_surprise;
    bool stalled; /* the last heap had no common value to guess */
    uint32_t surprise;
};

/* False if there is no room for it. */
static bool note_if_rare(struct rare *rare, uint64_t heap)
{
    if (heap < BLOCK || rare->common[heap % 2][rare->job->table->values[heap]])
        return true;
    if (rare->count == rare->capacity)
        return false;
    rare->heaps[rare->count++] = (uint32_t)heap;
    return true;
}

/*
 * The splits of `rest` and its successors with a rare part and no part below BLOCK. Equal parts may
 * be forbidden, but they give a rare value, which no guess looks at.
 */
static void mark_rare_splits(struct rare *rare, uint64_t rest)
{
    const uint16_t *values = rare->job->table->values;
    struct octal_scan *restrict block = rare->block;
    for (const uint32_t *heap = rare->heaps, *end = heap + rare->count; heap < end && *heap < rest;
         heap++) {
        uint64_t four_values = values[*heap] * UINT64_C(0x0001000100010001);
#pragma GCC unroll 4
        for (size_t i = 0; i < BLOCK; i += 4) {
            uint64_t sums = four_values ^ load_four(values + (rest - *heap) + i);
            for (size_t j = 0; j < 4; j++)
                block[i + j].seen[(uint16_t)(sums >> 16 * j)] = 1;
        }
    }
}

/* The least common value that is no option, or else `nvalues`. */
static uint32_t finish_guess(const struct rare *rare, struct octal_scan *scan)
{
    const uint8_t *restrict common = rare->common[scan->heap % 2];
    octal_scan_mark_near(scan, rare->job->table, scan->heap + 1 - BLOCK);
    for (uint32_t value = 0, nvalues = scan->nvalues; value < nvalues; value++)
        scan->seen[value] |= common[value] ^ 1;
    return octal_scan_first_unseen(scan, 0);
}

static void guess_block(struct rare *rare, struct slot *slot)
{
    const struct octal_job *job = rare->job;
    const struct octal_rules *rules = &job->table->rules;
    for (size_t i = 0; i < BLOCK; i++)
        octal_scan_begin(&rare->block[i], rare->nguessed + i, rare->nguessed, job->nvalues);
    for (unsigned amount = 0; amount <= rules->last; amount++)
        if (octal_splits(rules, amount))
            mark_rare_splits(rare, rare->nguessed - amount);
    for (size_t i = 0; i < BLOCK && rare->nguessed < job->end && !rare->stalled; i++) {
        uint32_t guess = finish_guess(rare, &rare->block[i]);
        slot->guesses[rare->nguessed - slot->first] = guess;
        octal_table_set(job->table, rare->nguessed++, guess);
        rare->stalled = guess == job->nvalues;
    }
}

static bool can_guess(const struct rare *rare)
{
    return !rare->stalled && rare->nguessed < rare->job->end;
}

/* Batches start small after each surprise, since all work past a wrong guess is lost. */
static bool claim(void *context, size_t index)
{
    struct rare *rare = context;
    struct slot *slot = &rare->slots[index];
    uint64_t nblocks = smaller((rare->nguessed - rare->last_surprise) / 8 / BLOCK + 1, MAX_BLOCKS);
    for (slot->first = rare->nguessed; nblocks > 0 && can_guess(rare); nblocks--)
        guess_block(rare, slot);
    slot->end = rare->nguessed;
    return slot->first < slot->end;
}

/* Returns how many values it has sifted. */
static uint32_t sift(const struct rare *rare, struct slot *slot)
{
    uint32_t count = 0;
    if (!rare->sieve.bitmaps || slot->end - slot->first < LEAST_SIEVED_BATCH)
        return 0;
    for (size_t i = 0; i < slot->end - slot->first; i++)
        count = slot->guesses[i] > count ? slot->guesses[i] : count;
    for (uint32_t value = 0; value < count; value++) {
        uint8_t row[ROW_NBYTES];
        if (!rare->may_be_rare[value])
            continue;
        sieve_sift(&rare->sieve, slot->first, value, row);
        for (size_t i = 0; i < ROW_NBYTES; i++)
            slot->sifted[i][value] = row[i];
    }
    return count;
}

/* The mex, given that every common value below the guess is an option and the guess is none. */
static uint32_t verify(const struct rare *rare, struct slot *slot, size_t i, uint32_t nsifted)
{
    struct octal_scan *scan = &slot->scan;
    uint64_t heap = slot->first + i;
    uint32_t guess = slot->guesses[i];
    octal_scan_begin(scan, heap, heap, rare->job->nvalues);
    memcpy(scan->seen, rare->common[heap % 2], guess);
    uint8_t bit = (uint8_t)(1 << i % 8);
    for (size_t value = 0, count = smaller(guess, nsifted); value < count; value++)
        scan->seen[value] |= slot->sifted[i / 8][value] & bit;
    octal_scan_mark_near(scan, rare->job->table, heap);
    return octal_scan_mex(scan, rare->job->table, 0, guess);
}

static void work(void *context, size_t index)
{
    const struct rare *rare = context;
    struct slot *slot = &rare->slots[index];
    uint32_t nsifted = sift(rare, slot);
    slot->surprise = NO_SURPRISE;
    for (size_t i = 0; slot->first + i < slot->end; i++) {
        uint32_t value = verify(rare, slot, i, nsifted);
        if (value < slot->guesses[i] || value == rare->job->nvalues) {
            slot->end = slot->first + i;
            slot->surprise = value;
        }
    }
}

static bool retire(void *context, size_t index)
{
    struct rare *rare = context;
    rare->job->count = rare->slots[index].end;
    rare->surprise = rare->slots[index].surprise;
    return octal_job_report(rare->job) && rare->surprise == NO_SURPRISE;
}

static void fill(struct rare *rare)
{
    struct octal_job *job = rare->job;
    uint32_t nvalues = job->nvalues;
    for (uint64_t heap = 1; heap < job->count; heap++)
        note_if_rare(rare, heap);
    rare->last_surprise = rare->count ? rare->heaps[rare->count - 1] : 0;
    do {
        rare->nguessed = job->count;
        rare->stalled = false;
        rare->surprise = NO_SURPRISE;
        /* Amid frequent surprises, a second thread would only add to the work that is lost. */
        bool is_calm =
            job->count - rare->last_surprise >= 4 * BLOCK || rare->count * 200 < job->count;
        ring_run(&(struct ring_job){claim, work, retire, .context = rare},
                 is_calm ? job->threads : 1);
        rare->last_surprise = job->count;
    } while (rare->surprise != NO_SURPRISE && octal_job_append(job, rare->surprise) &&
             job->nvalues == nvalues && !job->pauses && note_if_rare(rare, job->count - 1));
}

static bool prepare(struct rare *rare, struct octal_job *job, const struct mask *mask)
{
    rare->job = job;
    for (uint32_t value = 0; value < job->nvalues; value++) {
        rare->common[0][value] = mask_is_common(mask, 0, value);
        rare->common[1][value] = mask_is_common(mask, 1, value);
        rare->may_be_rare[value] = !rare->common[0][value] || !rare->common[1][value];
    }
    rare->capacity = job->end / HEAPS_PER_RARE;
    rare->heaps = malloc(rare->capacity * sizeof *rare->heaps);
    rare->slots = calloc(ring_slots(job->threads), sizeof *rare->slots);
    return rare->heaps && rare->slots &&
           (job->count < LEAST_SIEVED_TABLE || job->nvalues > SIEVE_MAX_VALUES ||
            sieve_build(&rare->sieve, job, rare->may_be_rare));
}

bool fill_by_rare_values(struct octal_job *job)
{
    struct mask mask;
    if (job->count <= MAX_OCTAL_PLACES + BLOCK || octal_count_splitting(&job->table->rules) == 0)
        return true;
    if (!mask_choose(&mask, job))
        return false;
    if (mask.nrare >= job->count / HEAPS_PER_RARE)
        return true;
    job->nsplits = mask.nrare;
    struct rare *rare = calloc(1, sizeof *rare);
    if (!rare)
        return false;
    bool prepared = prepare(rare, job, &mask);
    if (prepared)
        fill(rare);
    sieve_free(&rare->sieve);
    free(rare->heaps);
    free(rare->slots);
    free(rare);
    return prepared;
}
