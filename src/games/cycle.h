/* A sequence that repeats: from `preperiod` on, entry n + period equals entry n. */
#ifndef GAMES_CYCLE_H
#define GAMES_CYCLE_H

#include <stdbool.h>

#include "base/arithmetic.h"
#include "kernels/kernel.h"

struct cycle {
    uint64_t preperiod;
    struct divisor period; /* value 0: no cycle is known */
};

static inline struct cycle cycle_of(uint64_t preperiod, uint64_t period)
{
    return (struct cycle){preperiod, divisor_of(period)};
}

static inline uint64_t cycle_length(struct cycle cycle)
{
    return cycle.preperiod + cycle.period.value;
}

/* The least index that has the same entry as n. */
static inline uint64_t cycle_fold(struct cycle cycle, uint64_t n)
{
    return smaller(n, cycle.preperiod + remainder_by(cycle.period, n - cycle.preperiod));
}

/* The cycle's length and the stride must fit 16 bits. */
static inline struct narrow_axis cycle_axis(struct cycle cycle, uint64_t stride)
{
    return (struct narrow_axis){(uint16_t)cycle.preperiod, (uint16_t)cycle.period.value,
                                (uint16_t)stride};
}

/* Is this cycle, whose preperiod is no longer and whose period divides the known one, right too? */
typedef bool cycle_test(const void *context, struct cycle cycle);

/* The least cycle of a sequence that is known to have this one. */
struct cycle cycle_tighten(struct cycle cycle, cycle_test *holds, const void *context);

/*
 * Sets borders[i] to the length of the longest run, short of all, that both begins and ends the
 * first i + 1 items (Knuth, Morris and Pratt). Their least period is i + 1 less that.
 */
void find_borders(const uint64_t *items, size_t count, uint64_t *borders);

#endif
