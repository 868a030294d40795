#include "games/subtraction/amounts.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/arithmetic.h"

enum { FEW_RANGES = UINT8_MAX };

bool amounts_add(struct amounts *amounts, struct range range, grundy_error *error)
{
    if (range.low == 0)
        return fail(error, GRUNDY_BAD_ARGUMENT,
                    "0 cannot be an amount, since the game would never end; remove it");
    return buffer_append(&amounts->ranges, &range, sizeof range) || fail_memory(error);
}

static bool add_one(struct amounts *amounts, uint64_t amount, grundy_error *error)
{
    return amounts_add(amounts, (struct range){amount, amount}, error);
}

bool amounts_add_each(struct amounts *amounts, const uint64_t *numbers, size_t count,
                      grundy_error *error)
{
    bool added =
        buffer_reserve(&amounts->ranges, count * sizeof(struct range)) || fail_memory(error);
    for (size_t i = 0; added && i < count; i++)
        added = add_one(amounts, numbers[i], error);
    return added;
}

static int compare_lows(const void *a, const void *b)
{
    return compare_numbers(&((const struct range *)a)->low, &((const struct range *)b)->low);
}

/* A file may bring a new set every few lines, and qsort would take a fifth of the time. */
static void sort_few(struct range *ranges, size_t nranges)
{
    enum { DIGIT_NBITS = 7, NDIGITS = 1 << DIGIT_NBITS };
    uint64_t all_bits = 0;
    for (size_t i = 0; i < nranges; i++)
        all_bits |= ranges[i].low;
    for (unsigned shift = 0; shift < 64 && all_bits >> shift; shift += DIGIT_NBITS) {
        struct range sorted[FEW_RANGES];
        uint8_t ends[NDIGITS] = {0};
        for (size_t i = 0; i < nranges; i++)
            ends[(ranges[i].low >> shift) % NDIGITS]++;
        for (size_t digit = 1; digit < NDIGITS; digit++)
            ends[digit] += ends[digit - 1];
        for (size_t i = nranges; i-- > 0;)
            sorted[--ends[(ranges[i].low >> shift) % NDIGITS]] = ranges[i];
        memcpy(ranges, sorted, nranges * sizeof *ranges);
    }
}

void amounts_tidy(struct amounts *amounts)
{
    struct range *ranges = buffer_items(&amounts->ranges);
    size_t nranges = amounts_nranges(amounts);
    if (nranges == 0)
        return;
    if (nranges <= FEW_RANGES)
        sort_few(ranges, nranges);
    else
        qsort(ranges, nranges, sizeof *ranges, compare_lows);
    size_t last = 0;
    for (size_t i = 1; i < nranges; i++) {
        if (ranges[i].low - 1 <= ranges[last].high)
            ranges[last].high = larger(ranges[last].high, ranges[i].high);
        else
            ranges[++last] = ranges[i];
    }
    amounts->ranges.nbytes = (last + 1) * sizeof *ranges;
}

uint64_t amounts_largest(const struct amounts *amounts)
{
    size_t nranges = amounts_nranges(amounts);
    return nranges ? amounts_begin(amounts)[nranges - 1].high : 0;
}

uint64_t amounts_count_up_to(const struct amounts *amounts, uint64_t limit)
{
    const struct range *ranges = amounts_begin(amounts);
    uint64_t count = 0;
    for (size_t i = 0; i < amounts_nranges(amounts) && ranges[i].low <= limit; i++)
        count += smaller(ranges[i].high, limit) - ranges[i].low + 1;
    return count;
}

size_t amounts_spell_out(const struct amounts *amounts, uint64_t limit, uint32_t *list)
{
    assert(limit <= UINT32_MAX);
    size_t count = 0;
    for (const struct range *range = amounts_begin(amounts); range != amounts_end(amounts); range++)
        for (uint64_t amount = range->low; amount <= smaller(range->high, limit); amount++)
            list[count++] = (uint32_t)amount;
    return count;
}

static bool list_squares(struct amounts *amounts, uint64_t limit, const grundy_watcher *watcher,
                         grundy_error *error)
{
    (void)watcher;
    for (uint64_t root = 1; root * root <= limit; root++)
        if (!add_one(amounts, root * root, error))
            return false;
    return true;
}

static bool list_fibonacci(struct amounts *amounts, uint64_t limit, const grundy_watcher *watcher,
                           grundy_error *error)
{
    (void)watcher;
    for (uint64_t before = 1, amount = 1; amount <= limit;
         amount += before, before = amount - before)
        if (!add_one(amounts, amount, error))
            return false;
    return true;
}

static bool list_primes(struct amounts *amounts, uint64_t limit, const grundy_watcher *watcher,
                        grundy_error *error)
{
    bool *composite = calloc(limit + 1, sizeof *composite);
    if (!composite)
        return fail_memory(error);
    bool listed = true;
    for (uint64_t n = 2; n <= limit && listed; n++) {
        if (composite[n])
            continue;
        listed = is_cancelled(watcher) ? fail_cancelled(error) : add_one(amounts, n, error);
        for (uint64_t multiple = n * n; multiple <= limit; multiple += n)
            composite[multiple] = true;
    }
    free(composite);
    return listed;
}

const struct amount_family *amount_family_named(const char *name)
{
    /* Each default takes at most a few seconds to fill. One heap in seven loses among the
     * primes, and the Fibonacci numbers are few, so a sieve gains nothing on their values. */
    static const struct amount_family families[] = {
        {"squares", "a square (1, 4, 9, ...)", list_squares, 2000000, 100000000, 2},
        {"primes", "a prime (2, 3, 5, ...)", list_primes, 1000000, 0, 4},
        {"fibonacci", "a Fibonacci number (1, 2, 3, 5, ...)", list_fibonacci, 100000000, 0, 1},
    };
    for (size_t i = 0; i < COUNT_OF(families); i++)
        if (!strcmp(name, families[i].name))
            return &families[i];
    return NULL;
}

bool amounts_describe(const struct range *ranges, size_t nranges, struct buffer *text)
{
    enum { MAX_RANGES_DESCRIBED = 20 };
    bool written = buffer_printf(text, "Take from one heap an amount in {");
    for (size_t i = 0; i < smaller(nranges, MAX_RANGES_DESCRIBED); i++) {
        written &= buffer_printf(text, "%s%" PRIu64, i ? ", " : "", ranges[i].low);
        if (ranges[i].high > ranges[i].low)
            written &=
                buffer_printf(text, "%s%" PRIu64, ranges[i].high > ranges[i].low + 1 ? ".." : ", ",
                              ranges[i].high);
    }
    return written && buffer_printf(text, "%s}.", nranges > MAX_RANGES_DESCRIBED ? ", ..." : "");
}
