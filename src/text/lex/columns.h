/* Which cells of each line are read, and in what order. */
#ifndef TEXT_LEX_COLUMNS_H
#define TEXT_LEX_COLUMNS_H

#include "base/decimal.h"

enum { MAX_PICKS = 64, MAX_REORDERED_CELLS = 1 << 16 };

#define LAST_CELL UINT64_MAX

/* Cells count from 0. With no ranges, nothing is picked out: all cells are read. */
struct picks {
    struct range ranges[MAX_PICKS];
    unsigned count;
    bool reorders;
    uint64_t least_ncells; /* that a row must have */
};

/* False if there is no room. */
static inline bool picks_add(struct picks *picks, struct range range)
{
    struct range *last = picks->count ? &picks->ranges[picks->count - 1] : NULL;
    uint64_t needed = (range.high == LAST_CELL ? range.low : range.high) + 1;
    picks->least_ncells = needed > picks->least_ncells ? needed : picks->least_ncells;
    picks->reorders |= last && range.low <= last->high;
    if (last && range.low > 0 && range.low - 1 == last->high)
        last->high = range.high;
    else if (picks->count < MAX_PICKS)
        picks->ranges[picks->count++] = range;
    else
        return false;
    return true;
}

static inline bool picks_have(const struct picks *picks, uint64_t cell)
{
    for (unsigned i = 0; i < picks->count; i++)
        if (cell >= picks->ranges[i].low && cell <= picks->ranges[i].high)
            return true;
    return picks->count == 0;
}

#endif
