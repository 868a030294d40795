/* One heap's value in an octal game, from the values of the heaps below it. */
#ifndef GAMES_OCTAL_MEX_H
#define GAMES_OCTAL_MEX_H

#include <string.h>

#include "games/octal/rules.h"
#include "kernels/kernel.h"

enum { NVALUES = 1 << 16 };

/* The table, and a mirror image of it so that both parts of a split are read forwards. */
struct octal_table {
    struct octal_rules rules;
    const struct kernel *kernel;
    uint16_t *values;
    uint16_t *mirror; /* mirror[capacity - 1 - heap] */
    uint64_t capacity;
};

/* The options of one heap that have been seen so far. Splits count by their smaller part. */
struct octal_scan {
    uint64_t heap;
    uint64_t next_part; /* splits with a part from here on are not marked yet */
    int64_t debt;       /* how many splits could have been marked in the time spent searching */
    uint32_t nvalues;   /* a power of two above every option */
    uint8_t seen[NVALUES + 256]; /* the excess keeps scans in a row from sharing cache sets */
};

static inline void octal_table_set(const struct octal_table *table, uint64_t heap, uint32_t value)
{
    table->values[heap] = table->mirror[table->capacity - 1 - heap] = (uint16_t)value;
}

/* One wide load is cheaper than four narrow ones. */
static inline uint64_t load_four(const uint16_t *values)
{
    uint64_t four = 0;
    memcpy(&four, values, sizeof four);
    return four;
}

/* The least part in [first, end) whose split of `rest` has this value; else `end`. */
uint64_t octal_find_split(const struct octal_table *table, uint64_t rest, uint32_t value,
                          uint64_t first, uint64_t end);

/* Starts on a heap. The scan will keep to splits whose parts are all below `nknown`. */
void octal_scan_begin(struct octal_scan *scan, uint64_t heap, uint64_t nknown, uint32_t nvalues);

/* Marks the moves that split nothing, and the splits that octal_scan_begin left out. */
void octal_scan_mark_near(struct octal_scan *scan, const struct octal_table *table,
                          uint64_t nknown);

/* The least value in [least, limit) that no option has; else `limit`, which is at most nvalues. */
uint32_t octal_scan_mex(struct octal_scan *scan, const struct octal_table *table, uint32_t least,
                        uint32_t limit);

static inline uint32_t octal_scan_first_unseen(const struct octal_scan *scan, uint32_t least)
{
    return least + (uint32_t)strlen((const char *)scan->seen + least);
}

#endif
