/* Sprague and Grundy's theorem. */
#include "games/sum.h"

static struct sum merge(struct sum front, struct sum back)
{
    return (struct sum){front.total ^ back.total, 0};
}

static uint64_t losing_value(struct sum sum, uint64_t own_value)
{
    return sum.total ^ own_value;
}

const struct sum_rule xor_rule = {xor_fold, merge, xor_judge, losing_value};
