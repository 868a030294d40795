/* The options that a move line gives, a block of its rounds at a time. */
#ifndef LANGUAGE_OPTIONS_H
#define LANGUAGE_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { NLANES = 256, MAX_MOVE_NUMBERS = 128 };

/* Many machines let no load pass a store whose address is not yet known, as a guard against
 * Spectre. So loops that store where they have just looked do this many loads first. */
enum { BATCH = 8 };

/* One number for each lane of a block. Most only add to or subtract from a loop's variable. */
struct column {
    const int64_t *lanes; /* or NULL for first, first + step, ... */
    int64_t first, step;
};

/* The lanes that have passed every `if`. There are more than NLANES only if no column has lanes. */
struct mask {
    const uint8_t *lanes; /* in rising order; or NULL for all from 0 */
    uint64_t count;
};

/* A column for each counter that the moves leave. Those that leave one below 0 are not legal. */
struct options {
    const struct column *columns;
    unsigned ncolumns;
    struct mask live;
};

/* Is shown options in the order of the rules, until it returns false. */
struct option_taker {
    bool (*take_one)(void *context, const uint64_t *counters, size_t count); /* a legal one */
    bool (*take_block)(void *context, const struct options *options);        /* may be NULL */
    void *context;
    /* If not NULL, a block's inner `for` is not run. This is shown the ends of its range instead.
     */
    bool (*take_rounds)(void *context, struct column firsts, struct column lasts, struct mask live);
};

static inline uint64_t lane_at(struct mask mask, uint64_t index)
{
    return mask.lanes ? mask.lanes[index] : index;
}

static inline int64_t column_at(struct column column, uint64_t lane)
{
    return column.lanes ? column.lanes[lane]
                        : (int64_t)((uint64_t)column.first + lane * (uint64_t)column.step);
}

/* False if that move is not legal. */
static inline bool option_at(const struct options *options, uint64_t lane, uint64_t *counters)
{
    uint64_t signs = 0;
    for (unsigned i = 0; i < options->ncolumns; i++)
        signs |= counters[i] = (uint64_t)column_at(options->columns[i], lane);
    return signs <= INT64_MAX;
}

#endif
