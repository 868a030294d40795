#include "games/cycle.h"

#include <assert.h>

struct cycle cycle_tighten(struct cycle cycle, cycle_test *holds, const void *context)
{
    /* The least period divides every other, so prime factors can be tried one at a time. */
    uint64_t untried = cycle.period.value;
    for (uint64_t factor = 2; untried > 1; factor++) {
        if (factor * factor > untried)
            factor = untried;
        for (; untried % factor == 0; untried /= factor) {
            struct cycle shorter = cycle_of(cycle.preperiod, cycle.period.value / factor);
            if (holds(context, shorter))
                cycle = shorter;
        }
    }
    for (uint64_t low = 0; low < cycle.preperiod;) {
        struct cycle earlier = {(low + cycle.preperiod) / 2, cycle.period};
        if (holds(context, earlier))
            cycle = earlier;
        else
            low = earlier.preperiod + 1;
    }
    return cycle;
}

void find_borders(const uint64_t *items, size_t count, uint64_t *borders)
{
    assert(count > 0);
    borders[0] = 0;
    for (size_t i = 1, length = 0; i < count; borders[i++] = length) {
        while (length > 0 && items[i] != items[length])
            length = borders[length - 1];
        length += items[i] == items[length];
    }
}
