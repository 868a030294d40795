#include "games/sum.h"

#include "base/arithmetic.h"

/* Sprague and Grundy's theorem. */
static struct sum xor_merge(struct sum front, struct sum back)
{
    return (struct sum){front.total ^ back.total, 0};
}

static uint64_t xor_losing_value(struct sum sum, uint64_t own_value)
{
    return sum.total ^ own_value;
}

const struct sum_rule xor_rule = {xor_fold, xor_merge, xor_judge, xor_losing_value};

/*
 * Ferguson's rule. Call a value large if it is 2 or more. With a large value the mover loses when
 * the XOR is 0, as in normal play; without one, when it is 1. A sum's `extra` counts its large
 * values, but only up to two: that is enough to know whether any are left when one is replaced.
 */
enum { ENOUGH_LARGE = 2 };

static struct sum tame_fold(const uint64_t *xors, size_t count)
{
    struct sum sum = xor_fold(xors, count);
    for (size_t i = 0; i < count && sum.extra < ENOUGH_LARGE; i++)
        sum.extra += (xors[i] ^ xors[i + 1]) > 1;
    return sum;
}

static struct sum tame_merge(struct sum front, struct sum back)
{
    return (struct sum){front.total ^ back.total, smaller(front.extra + back.extra, ENOUGH_LARGE)};
}

static struct verdict tame_judge(struct sum sum)
{
    return (struct verdict){.wins = sum.total != (sum.extra == 0)};
}

static uint64_t tame_losing_value(struct sum sum, uint64_t own_value)
{
    bool others_are_small = sum.extra == (own_value > 1);
    return sum.total ^ own_value ^ others_are_small;
}

const struct sum_rule tame_rule = {tame_fold, tame_merge, tame_judge, tame_losing_value};
