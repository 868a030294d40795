/* The amounts of a subtraction game, as a list of ranges. */
#ifndef GAMES_SUBTRACTION_AMOUNTS_H
#define GAMES_SUBTRACTION_AMOUNTS_H

#include "base/buffer.h"
#include "base/settings.h"
#include "base/strings/decimal.h"

/* All zeros is the empty set. */
struct amounts {
    struct buffer ranges;
};

static inline const struct range *amounts_begin(const struct amounts *amounts)
{
    return (const void *)amounts->ranges.bytes;
}

static inline size_t amounts_nranges(const struct amounts *amounts)
{
    return amounts->ranges.nbytes / sizeof(struct range);
}

static inline const struct range *amounts_end(const struct amounts *amounts)
{
    return amounts->ranges.bytes ? amounts_begin(amounts) + amounts_nranges(amounts) : NULL;
}

/* These refuse 0. Order and repeats do not matter. */
bool amounts_add(struct amounts *amounts, struct range range, grundy_error *error);
bool amounts_add_each(struct amounts *amounts, const uint64_t *numbers, size_t count,
                      grundy_error *error);

/* Sorts the ranges and joins those that touch. What follows needs that done. */
void amounts_tidy(struct amounts *amounts);

uint64_t amounts_largest(const struct amounts *amounts);
uint64_t amounts_count_up_to(const struct amounts *amounts, uint64_t limit);

/* Writes each amount up to a limit below 2^32, and returns how many there are. */
size_t amounts_spell_out(const struct amounts *amounts, uint64_t limit, uint32_t *list);

/* The rules in a sentence. */
bool amounts_describe(const struct range *ranges, size_t nranges, struct buffer *text);

/* An infinite set, listed as far as it is needed. */
struct amount_family {
    const char *name, *description;
    bool (*list)(struct amounts *amounts, uint64_t limit, const grundy_watcher *watcher,
                 grundy_error *error);
    uint64_t default_max_heap, default_max_sieved; /* the second is 0 if values are as fast */
    unsigned value_nbytes; /* enough for the number of amounts up to MAX_HEAP_LIMIT */
};

const struct amount_family *amount_family_named(const char *name);

#endif
