/* Which cells of each line are read, and in what order. */
#ifndef TEXT_LEX_COLUMNS_H
#define TEXT_LEX_COLUMNS_H

#include "base/strings/decimal.h"

enum { MAX_COLUMN_RANGES = 64, MAX_REORDERED_CELLS = 1 << 16 };

#define LAST_CELL UINT64_MAX

/* Cells count from 0. With no ranges, nothing is chosen: all cells are read. */
struct chosen_columns {
    struct range ranges[MAX_COLUMN_RANGES];
    unsigned count;
    bool reorders;
    uint64_t least_ncells; /* that a row must have */
};

/* False if there is no room. */
static inline bool columns_add(struct chosen_columns *chosen, struct range range)
{
    struct range *last = chosen->count ? &chosen->ranges[chosen->count - 1] : NULL;
    uint64_t needed = (range.high == LAST_CELL ? range.low : range.high) + 1;
    chosen->least_ncells = needed > chosen->least_ncells ? needed : chosen->least_ncells;
    chosen->reorders |= last && range.low <= last->high;
    if (last && range.low > 0 && range.low - 1 == last->high)
        last->high = range.high;
    else if (chosen->count < MAX_COLUMN_RANGES)
        chosen->ranges[chosen->count++] = range;
    else
        return false;
    return true;
}

static inline bool columns_have(const struct chosen_columns *chosen, uint64_t cell)
{
    for (unsigned i = 0; i < chosen->count; i++)
        if (cell >= chosen->ranges[i].low && cell <= chosen->ranges[i].high)
            return true;
    return chosen->count == 0;
}

#endif
