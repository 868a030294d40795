/* Cuts a run of scanned numbers into queries, and answers the whole ones. */
#ifndef BATCH_CUT_H
#define BATCH_CUT_H

#include "batch/numbers.h"

/* The head goes on with the open query; then come whole queries; the tail opens another. */
struct cut {
    size_t head, tail; /* how many numbers, the tail's count among them */
    bool head_closes;
    bool head_has_nonzero, tail_has_nonzero;
    struct sum head_sum, tail_sum;
    uint64_t tail_wanted; /* the tail's count, if the layout has counts */
    size_t text_start, text_nbytes;
    uint64_t nqueries, nwins, ndraws;
};

/*
 * These return false for anything that the assembler must see for itself. If the batch keeps
 * numbers, they leave those of the head and the tail wide.
 */
bool cut_by_lines(struct cut *cut, const struct batch *batch, struct numbers numbers,
                  const uint32_t *line_ends, size_t nlines, bool starts_line,
                  struct answers *answers);

/* `missing` is how many numbers the open query lacks, or 0 if none is open. */
bool cut_by_size(struct cut *cut, const struct batch *batch, struct numbers numbers,
                 uint64_t missing, struct answers *answers);

#define NO_GUESS UINT64_MAX

/* In a counted layout, how many numbers the query that is open after these seems to lack. */
uint64_t cut_guess_missing(struct numbers numbers, const uint32_t *line_ends, size_t nlines);

/* The same after a cut_by_size that was told `missing`. */
uint64_t cut_next_missing(const struct cut *cut, uint64_t missing);

#endif
