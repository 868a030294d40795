/* How many of a window's components have each value. The game must be held. */
#ifndef REPORTS_HISTOGRAM_H
#define REPORTS_HISTOGRAM_H

#include "reports/window.h"

enum { COUNTED_VALUE_BITS = 16, NCOUNTED_VALUES = 1 << COUNTED_VALUE_BITS };

struct histogram {
    /* For outcomes, only counts[0] is made: that of the components that lose alone. */
    enum need need;
    uint128 modulus; /* see residue.h */
    uint128 *counts; /* by value; zeros at first */
    uint64_t largest_value;
};

/* By a theorem, a period or a formula, or else one by one. Refuses values that have no count. */
bool histogram_fill(struct histogram *histogram, struct game *game, const struct window *window,
                    struct meter *meter, grundy_error *error);

/* What looking at one of them costs. */
enum { STEPS_PER_COUNTED_NUMBER = 40 };

#endif
