/* Shows for thousands of heaps at once that values are among their options. */
#ifndef GAMES_OCTAL_SIEVE_H
#define GAMES_OCTAL_SIEVE_H

#include "games/octal/filling.h"

enum { SIEVE_HEAPS = 8 * (ROW_NBYTES - 1), SIEVE_MAX_VALUES = 2048 };

struct sieve {
    const struct kernel *kernel;
    unsigned amount; /* of the move whose splits it looks at */
    uint8_t *bitmaps;
    size_t bitmap_nbytes;
    uint32_t *distances; /* by value, then by the part modulo 8 */
    uint32_t *starts;    /* of those groups */
};

/*
 * Prepares for the job's heaps, and for the values that `wanted` marks. The job may have at most
 * SIEVE_MAX_VALUES. False for lack of memory; the sieve must be freed either way.
 */
bool sieve_build(struct sieve *sieve, const struct octal_job *job, const uint8_t *wanted);
void sieve_free(struct sieve *sieve);

/* Sets bit i of `row` only if heap first + i has an option of this value, and mostly then.
 */
void sieve_sift(const struct sieve *sieve, uint64_t first, uint32_t value, uint8_t row[ROW_NBYTES]);

#endif
