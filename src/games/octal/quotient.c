/*
 * A new heap most often behaves like some sum of smaller ones, and gets its element. If none passes
 * the test, the monoid is refined: for the heap itself, and then for the least position that it
 * misjudges, until there is none.
 */
#include "games/octal/quotient.h"

#include <stdlib.h>

void monoid_free(struct monoid *monoid)
{
    free(monoid->products);
    free(monoid->loses);
    free(monoid->lineages);
    buffer_free(&monoid->elements);
    *monoid = (struct monoid){0};
}

void quotient_free(struct quotient *quotient)
{
    monoid_free(&quotient->monoid);
    pairs_close(quotient->pairs);
    quotient->pairs = NULL;
}

static enum test test_all(struct quotient *candidate, struct buffer *failure, struct effort *effort)
{
    pairs_close(candidate->pairs);
    candidate->pairs = pairs_open(&candidate->monoid, effort);
    enum test test = candidate->pairs ? TEST_PASSED : TEST_GAVE_UP;
    failure->nbytes = 0;
    for (uint32_t heap = 1; test == TEST_PASSED && heap < monoid_nheaps(&candidate->monoid) &&
                            (!failure->nbytes || heap <= buffer_numbers(failure)[0]);
         heap++)
        test = pairs_add_heap(candidate->pairs, &candidate->monoid, heap, failure, effort);
    return test == TEST_PASSED && failure->nbytes ? TEST_FAILED : test;
}

static bool loses(const struct monoid *monoid, const struct buffer *position)
{
    uint32_t element = 0;
    for (size_t i = 0; i < buffer_count(position); i++)
        element =
            monoid_times(monoid, element, monoid_elements(monoid)[buffer_numbers(position)[i]]);
    return monoid->loses[element];
}

/* One for each size of heap in it, that counts far enough to see how many there are. */
static size_t list_counters(const struct buffer *position, struct counter *counters)
{
    size_t count = 0;
    for (size_t i = 0; i < buffer_count(position); i++) {
        uint32_t heap = (uint32_t)buffer_numbers(position)[i];
        if (count > 0 && counters[count - 1].heap == heap)
            counters[count - 1].top++;
        else if (count++ < MAX_COUNTERS_ATTACHED)
            counters[count - 1] = (struct counter){heap, 2};
        else
            return 0;
    }
    return count;
}

/* With all of its counters, the position is the least of its element, and so is judged rightly. */
static bool correct(struct monoid *monoid, const struct buffer *failure, struct effort *effort)
{
    struct counter all[MAX_COUNTERS_ATTACHED];
    const size_t nall = list_counters(failure, all);
    for (unsigned size = 1; size <= nall; size++) {
        for (unsigned subset = 1; subset < 1U << nall; subset++) {
            struct counter chosen[MAX_COUNTERS_ATTACHED];
            struct monoid refined;
            size_t count = 0;
            for (unsigned rest = subset; rest; rest &= rest - 1)
                chosen[count++] = all[lowest_bit(rest)];
            if (count != size)
                continue;
            bool is_made = monoid_refine(monoid, chosen, count, &refined, effort);
            if (is_made && loses(&refined, failure) != loses(monoid, failure)) {
                monoid_free(monoid);
                *monoid = refined;
                return true;
            }
            monoid_free(&refined);
            if (!is_made)
                return false;
        }
    }
    return effort_fits(effort, false);
}

static bool refine_for(struct quotient *quotient, uint32_t heap, struct effort *effort)
{
    struct quotient candidate = {0};
    struct buffer failure = {0};
    enum test test = TEST_GAVE_UP;
    monoid_elements(&quotient->monoid)[heap] = 0;
    bool goes_on =
        monoid_refine(&quotient->monoid, &(struct counter){heap, 3}, 1, &candidate.monoid, effort);
    while (goes_on && (test = test_all(&candidate, &failure, effort)) == TEST_FAILED)
        goes_on = correct(&candidate.monoid, &failure, effort);
    buffer_free(&failure);
    quotient_free(test == TEST_PASSED ? quotient : &candidate);
    if (test == TEST_PASSED)
        *quotient = candidate;
    return test == TEST_PASSED;
}

/* The empty position alone, which wins. */
static bool begin(struct quotient *quotient, struct effort *effort)
{
    struct monoid *monoid = &quotient->monoid;
    *monoid = (struct monoid){1, 0, calloc(1, sizeof *monoid->products), calloc(1, 1),
                              .lineages = calloc(1, sizeof *monoid->lineages)};
    if (effort_got(effort,
                   monoid->products && monoid->loses && monoid->lineages &&
                       buffer_append(&monoid->elements, &(uint16_t){0}, sizeof(uint16_t))) &&
        (quotient->pairs = pairs_open(monoid, effort)))
        return true;
    quotient_free(quotient);
    return false;
}

bool quotient_add_heap(struct quotient *quotient, struct effort *effort)
{
    struct monoid *monoid = &quotient->monoid;
    const uint32_t heap = monoid_nheaps(monoid);
    if (heap == 0)
        return begin(quotient, effort);
    if (!effort_got(effort, buffer_append(&monoid->elements, &(uint16_t){0}, sizeof(uint16_t))))
        return false;
    enum test test = TEST_FAILED;
    for (uint32_t element = 0; test == TEST_FAILED && element < monoid->order; element++) {
        monoid_elements(monoid)[heap] = (uint16_t)element;
        test = pairs_add_heap(quotient->pairs, monoid, heap, NULL, effort);
    }
    if (test == TEST_PASSED || (test == TEST_FAILED && refine_for(quotient, heap, effort)))
        return true;
    monoid->elements.nbytes -= sizeof(uint16_t);
    return false;
}
