#include "gen/random.h"

#include <stdlib.h>

#include "base/buffer.h"

/* Their number is known in advance, and base/hash_table would take thrice the time. */
struct swap {
    uint64_t place, number; /* from the range's start; place 0 is none */
};

static uint64_t *number_at(struct swap *swaps, size_t nswaps, uint64_t place)
{
    size_t at = (size_t)((uint128)(place * 0x9e3779b97f4a7c15) * nswaps >> 64);
    while (swaps[at].place && swaps[at].place != place)
        at = at + 1 < nswaps ? at + 1 : 0;
    if (!swaps[at].place)
        swaps[at] = (struct swap){place, place};
    return &swaps[at].number;
}

/* The first steps of Fisher and Yates's shuffle. Past `count`, only changed places are kept. */
bool random_distinct(struct random *random, struct range range, size_t count, uint64_t *numbers)
{
    const size_t nswaps = count + count / 2 + 1;
    struct swap *swaps = calloc_large(nswaps * sizeof *swaps);
    if (!swaps)
        return false;
    for (size_t i = 0; i < count; i++)
        numbers[i] = i;
    for (size_t i = 0; i < count; i++) {
        const uint64_t place = random_in(random, (struct range){i, range.high - range.low});
        uint64_t *picked = place < count ? &numbers[place] : number_at(swaps, nswaps, place);
        const uint64_t number = *picked;
        *picked = numbers[i];
        numbers[i] = range.low + number;
    }
    free(swaps);
    return true;
}
