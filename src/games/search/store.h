/*
 * What a search has found. Single components lie in a flat box as far as they are close together,
 * and all else in a hash table. The box grows once the work spent on hashing would have paid for
 * it.
 */
#ifndef GAMES_SEARCH_STORE_H
#define GAMES_SEARCH_STORE_H

#include "base/hash_table.h"

/* A cell is 0, one of these, or CELL_KNOWN plus a value. Then all its options have values too. */
enum {
    CELL_ON_PATH = 1,
    CELL_LOST,    /* its options have outcomes */
    CELL_WON,     /* so have these, up to the first that is a loss */
    CELL_ALL_WINS /* won, and all its options have outcomes */
};
#define CELL_KNOWN (UINT32_C(1) << 31)

static inline bool cell_has_outcome(uint32_t cell)
{
    return cell > CELL_ON_PATH;
}

static inline bool cell_is_loss(uint32_t cell)
{
    return cell == CELL_KNOWN || cell == CELL_LOST;
}

/* All zeros is empty. */
struct store {
    unsigned width; /* of a component */
    uint32_t *cells;
    uint64_t sides[GRUNDY_MAX_COUNTERS], ncells;
    struct hash_table outside;
    uint64_t highest[GRUNDY_MAX_COUNTERS]; /* among those outside */
    uint64_t credit;                       /* in cells */
    bool has_sums;                         /* some key is no row of counters, so the box stays */
};

/* NULL if the key is outside the box. */
static inline uint32_t *store_boxed(const struct store *store, const uint64_t *key, size_t count)
{
    uint64_t index = 0;
    if (count != store->width || !store->cells)
        return NULL;
    for (size_t i = 0; i < count; i++) {
        if (key[i] >= store->sides[i])
            return NULL;
        index = index * store->sides[i] + key[i];
    }
    return store->cells + index;
}

/* NULL if the key has no cell yet. It is good until one is added. */
static inline uint32_t *store_find(const struct store *store, const uint64_t *key, size_t count)
{
    uint32_t *cell = store_boxed(store, key, count);
    struct hash_entry *entry = cell ? NULL : hash_table_find(&store->outside, key, count);
    return entry ? &entry->value : cell;
}

static inline uint32_t store_get(const struct store *store, const uint64_t *key, size_t count)
{
    const uint32_t *cell = store_find(store, key, count);
    return cell ? *cell : 0;
}

/* For a key that has no cell. A box may take `spare_nbytes`. False for lack of memory. */
bool store_add(struct store *store, const uint64_t *key, size_t count, uint32_t cell,
               uint64_t spare_nbytes);

/* Makes the box reach this corner, if the store then takes no more than this. */
bool store_cover(struct store *store, const uint64_t *corner, uint64_t most_nbytes);

/* What it will take with one more key of this length. */
uint64_t store_next_nbytes(const struct store *store, size_t count);
void store_free(struct store *store);

#endif
