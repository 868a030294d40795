#include "games/octal/filling.h"

#include <stdlib.h>

static uint32_t key_of(const struct mask *mask, uint64_t heap, uint32_t value)
{
    return value << 1 | (((uint32_t)heap ^ mask->amount_parity) & mask->parity_bit);
}

bool mask_is_common(const struct mask *mask, uint64_t heap, uint32_t value)
{
    return __builtin_parity(key_of(mask, heap, value) & mask->bits);
}

static struct mask empty_mask(const struct octal_rules *rules)
{
    bool splits[2] = {false, false};
    for (unsigned amount = 0; amount <= rules->last; amount++)
        splits[amount % 2] |= octal_splits(rules, amount);
    return (struct mask){.parity_bit = splits[0] != splits[1], .amount_parity = splits[1]};
}

static void walsh_hadamard(int64_t *sums, uint32_t count)
{
    for (uint32_t bit = 1; bit < count; bit *= 2) {
        for (uint32_t low = 0; low < count; low = (low + bit + 1) & ~bit) {
            int64_t even = sums[low];
            sums[low] = even + sums[low + bit];
            sums[low + bit] = even - sums[low + bit];
        }
    }
}

/* The transform of the keys' histogram has, for each mask, the rare heaps less the common ones. */
bool mask_choose(struct mask *mask, const struct octal_job *job)
{
    const struct mask empty = *mask = empty_mask(&job->table->rules);
    uint32_t nkeys = 2 * job->nvalues;
    int64_t *sums = calloc(nkeys, sizeof *sums);
    if (!sums)
        return false;
    for (uint64_t heap = 1, count = job->count; heap < count; heap++)
        sums[key_of(&empty, heap, job->table->values[heap])]++;
    walsh_hadamard(sums, nkeys);
    for (uint32_t bits = 1; bits < nkeys; bits++)
        if (sums[bits] < sums[mask->bits])
            mask->bits = bits;
    mask->nrare = (uint64_t)(sums[0] + sums[mask->bits]) / 2;
    free(sums);
    return true;
}
