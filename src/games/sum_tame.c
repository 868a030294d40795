/*
 * Ferguson's rule. Call a value large if it is 2 or more. With a large value the mover loses when
 * the XOR is 0, as in normal play; without one, when it is 1. A sum's `extra` counts its large
 * values, but only up to two: that is enough to know whether any are left when one is replaced.
 */
#include "base/arithmetic.h"
#include "games/sum.h"

enum { ENOUGH_LARGE = 2 };

static struct sum fold(const uint64_t *xors, size_t count)
{
    struct sum sum = xor_fold(xors, count);
    for (size_t i = 0; i < count && sum.extra < ENOUGH_LARGE; i++)
        sum.extra += (xors[i] ^ xors[i + 1]) > 1;
    return sum;
}

static struct sum merge(struct sum front, struct sum back)
{
    return (struct sum){front.total ^ back.total, smaller(front.extra + back.extra, ENOUGH_LARGE)};
}

static struct verdict judge(struct sum sum)
{
    return (struct verdict){.wins = sum.total != (sum.extra == 0)};
}

static uint64_t losing_value(struct sum sum, uint64_t own_value)
{
    bool others_are_small = sum.extra == (own_value > 1);
    return sum.total ^ own_value ^ others_are_small;
}

const struct sum_rule tame_rule = {fold, merge, judge, losing_value};
