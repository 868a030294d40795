/*
 * A few values are far more frequent than the rest, and each gets a bitmap of the heaps that have
 * it. Take a part whose value, with a frequent one, adds up to the value sought. That bitmap,
 * shifted by the part, shows all the heaps that have such a split. A few hundred parts cover most
 * heaps, at one vector operation for each 256 of them.
 */
#include "games/octal/sieve.h"

#include <assert.h>
#include <stdlib.h>

enum {
    NFREQUENT = 16,
    SAMPLE_COUNT = 1 << 16, /* of heaps for their values' counts, and of parts to choose from */
    ENOUGH_HITS = 9,        /* expected for each heap; more cost as much as they save */
    NPHASES = 8,
    MAX_GROUP = 128
};

/* Frequent values by rank, and a list of parts for each value. */
struct survey {
    uint32_t values[NFREQUENT], counts[NFREQUENT];
    uint32_t first[SIEVE_MAX_VALUES]; /* an index into `parts`, where 0 ends a list */
    struct {
        uint32_t part, next;
    } parts[SAMPLE_COUNT];
};

static void find_frequent(struct survey *survey, const struct octal_job *job)
{
    uint32_t counts[SIEVE_MAX_VALUES] = {0};
    for (uint64_t heap = job->count - smaller(job->count, SAMPLE_COUNT); heap < job->count; heap++)
        counts[job->table->values[heap]]++;
    for (size_t rank = 0; rank < NFREQUENT; rank++) {
        uint32_t best = 0;
        for (uint32_t value = 0; value < job->nvalues; value++)
            best = counts[value] > counts[best] ? value : best;
        survey->values[rank] = best;
        survey->counts[rank] = counts[best];
        counts[best] = 0;
    }
}

/*
 * A usable part is the smaller one, and leaves a known heap whichever heap of the job it splits.
 * Neighbouring parts tend to cover the same heaps, so a prime stride scatters them.
 */
static void list_parts(struct survey *survey, const struct octal_job *job, unsigned amount)
{
    uint64_t least = job->end - job->count + 1;
    uint64_t end = (job->count - amount) / 2;
    for (uint32_t i = 1; least + i <= end && i < SAMPLE_COUNT; i++) {
        uint64_t part = least + i * UINT64_C(2654435761) % (end - least);
        survey->parts[i].part = (uint32_t)part;
        survey->parts[i].next = survey->first[job->table->values[part]];
        survey->first[job->table->values[part]] = i;
    }
}

/* Bitmaps lie in falling rank, after one for all other values. Unknown heaps have no bits. */
static void draw_bitmaps(struct sieve *sieve, const struct octal_job *job,
                         const struct survey *survey)
{
    uint8_t places[SIEVE_MAX_VALUES] = {0};
    for (size_t rank = 0; rank < NFREQUENT && survey->counts[rank]; rank++)
        places[survey->values[rank]] = (uint8_t)(NFREQUENT - rank);
    const uint16_t *values = job->table->values;
    uint8_t *bitmaps = sieve->bitmaps;
    for (uint64_t heap = 1, count = job->count, nbytes = sieve->bitmap_nbytes; heap < count; heap++)
        bitmaps[places[values[heap]] * nbytes + heap / 8] |= (uint8_t)(1 << heap % 8);
}

static void choose_parts(struct sieve *sieve, const struct survey *survey, uint32_t value,
                         int64_t missing)
{
    uint32_t groups[NPHASES][MAX_GROUP];
    uint32_t sizes[NPHASES] = {0};
    for (size_t rank = 0; rank < NFREQUENT && survey->counts[rank]; rank++) {
        for (uint32_t i = survey->first[value ^ survey->values[rank]]; i && missing > 0;
             i = survey->parts[i].next) {
            uint32_t part = survey->parts[i].part;
            if (sizes[part % NPHASES] < MAX_GROUP)
                groups[part % NPHASES][sizes[part % NPHASES]++] =
                    (uint32_t)(rank * sieve->bitmap_nbytes + part / 8);
            missing -= survey->counts[rank];
        }
    }
    uint32_t *starts = sieve->starts + value * NPHASES;
    for (size_t phase = 0; phase < NPHASES; phase++) {
        memcpy(sieve->distances + starts[phase], groups[phase], sizes[phase] * sizeof **groups);
        starts[phase + 1] = starts[phase] + sizes[phase];
    }
}

bool sieve_build(struct sieve *sieve, const struct octal_job *job, const uint8_t *wanted)
{
    assert(job->nvalues <= SIEVE_MAX_VALUES);
    *sieve = (struct sieve){.kernel = job->table->kernel,
                            .bitmap_nbytes = job->end / 8 + ROW_NBYTES + 1};
    while (!octal_splits(&job->table->rules, sieve->amount))
        sieve->amount++;
    struct survey *survey = calloc(1, sizeof *survey);
    sieve->bitmaps = calloc(NFREQUENT + 1, sieve->bitmap_nbytes);
    sieve->distances = malloc(sizeof *sieve->distances * job->nvalues * NPHASES * MAX_GROUP);
    sieve->starts = calloc((size_t)job->nvalues * NPHASES + 1, sizeof *sieve->starts);
    bool allocated = survey && sieve->bitmaps && sieve->distances && sieve->starts;
    if (allocated) {
        int64_t enough = ENOUGH_HITS * (int64_t)smaller(job->count, SAMPLE_COUNT);
        find_frequent(survey, job);
        list_parts(survey, job, sieve->amount);
        draw_bitmaps(sieve, job, survey);
        for (uint32_t value = 0; value < job->nvalues; value++)
            choose_parts(sieve, survey, value, wanted[value] ? enough : 0);
    }
    free(survey);
    return allocated;
}

void sieve_free(struct sieve *sieve)
{
    free(sieve->bitmaps);
    free(sieve->distances);
    free(sieve->starts);
}

void sieve_sift(const struct sieve *sieve, uint64_t first, uint32_t value, uint8_t row[ROW_NBYTES])
{
    const uint8_t *top_bitmap = sieve->bitmaps + NFREQUENT * sieve->bitmap_nbytes;
    const uint32_t *starts = sieve->starts + value * NPHASES;
    memset(row, 0, ROW_NBYTES);
    /* Parts that are equal modulo 8 need the same shift, so it is done once for them all. */
    for (unsigned phase = 0; phase < NPHASES; phase++) {
        uint64_t bit = first - sieve->amount - phase;
        uint8_t merged[ROW_NBYTES] = {0};
        sieve->kernel->merge(merged, top_bitmap + bit / 8, sieve->distances + starts[phase],
                             starts[phase + 1] - starts[phase]);
        for (size_t i = 0; i < ROW_NBYTES - 1; i++)
            row[i] |=
                (uint8_t)((uint16_t)((merged[i] | merged[i + 1] << 8) * (256 >> bit % 8)) >> 8);
    }
}
