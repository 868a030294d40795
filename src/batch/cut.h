/* Cuts a run of scanned numbers into queries, and answers the whole ones. */
#ifndef BATCH_CUT_H
#define BATCH_CUT_H

#include "batch/batch.h"

/*
 * In a game with sums, `xors` has the running XOR of the numbers' values; see games/sum.h. A cut of
 * narrow numbers widens its head and tail in place, if the batch keeps numbers.
 */
struct numbers {
    uint64_t *values;
    uint64_t *xors; /* one more than there are numbers */
    size_t count;
    const uint64_t *misses; /* where the game had no value, which only a count can do without */
    size_t nmisses;
    enum need need; /* that they are looked up for; an outcome serves only a lone component */
    const struct kernel *narrow_kernel; /* if not NULL, it has left the values 16 bits wide */
};

/* May this batch's numbers be narrow? */
bool cut_takes_narrow(const struct batch *batch);

/* Looks up components from the number at `start` on, into the xors from there. All, or none. */
bool numbers_look_up_narrow(struct numbers numbers, const struct game *game, size_t start,
                            size_t ncomponents);
struct numbers numbers_widen(struct numbers numbers);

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

/* These return false for anything that the assembler must see for itself. */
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
