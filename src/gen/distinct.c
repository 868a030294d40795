/* The first steps of Fisher and Yates's shuffle, keeping only the places that have changed. */
#include "gen/distinct.h"

#include <stdlib.h>

struct swap {
    uint64_t place, number; /* from the range's start; a place has 1 added, so that 0 is none */
};

static struct swap *swap_at(struct swap *swaps, unsigned nbits, uint64_t place)
{
    size_t at = place * 0x9e3779b97f4a7c15 >> (64 - nbits);
    while (swaps[at].place && swaps[at].place != place + 1)
        at = (at + 1) & ((UINT64_C(1) << nbits) - 1);
    return &swaps[at];
}

bool random_distinct(struct random *random, struct range range, size_t count, uint64_t *numbers)
{
    unsigned nbits = highest_bit(count | 1) + 2;
    struct swap *swaps = calloc(UINT64_C(1) << nbits, sizeof *swaps);
    if (!swaps)
        return false;
    for (size_t i = 0; i < count; i++) {
        uint64_t place = random_in(random, (struct range){i, range.high - range.low});
        const struct swap *front = swap_at(swaps, nbits, i);
        struct swap *picked = swap_at(swaps, nbits, place);
        numbers[i] = range.low + (picked->place ? picked->number : place);
        *picked = (struct swap){place + 1, front->place ? front->number : i};
    }
    free(swaps);
    return true;
}
