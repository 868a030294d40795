/*
 * The values of components: in a flat box as far as they lie close together, and the rest in a hash
 * table. The box grows once the work spent on hashing would have paid for it.
 */
#ifndef GAMES_CUSTOM_STORE_H
#define GAMES_CUSTOM_STORE_H

#include "games/game.h"

/* A cell is 0, or ON_PATH, or KNOWN plus a value. */
#define ON_PATH UINT32_C(1)
#define KNOWN (UINT32_C(1) << 31)

/* All zeros but `width` is empty. */
struct store {
    unsigned width;
    uint32_t *cells;
    uint64_t sides[MAX_WIDTH], ncells;
    struct sparse_table outside;
    uint64_t highest[MAX_WIDTH]; /* among those outside */
    uint64_t credit;             /* in cells */
};

/* False if it is outside the box. */
static inline bool store_index(const struct store *store, const uint64_t *component,
                               uint64_t *index)
{
    *index = 0;
    for (unsigned i = 0; i < store->width; i++) {
        if (component[i] >= store->sides[i])
            return false;
        *index = *index * store->sides[i] + component[i];
    }
    return true;
}

static inline uint32_t store_get(const struct store *store, const uint64_t *component)
{
    uint64_t index = 0;
    if (store_index(store, component, &index))
        return store->cells[index];
    const struct sparse_entry *entry = sparse_table_find(&store->outside, component, store->width);
    return entry ? (uint32_t)entry->value : 0;
}

/* False for lack of memory, which cannot happen to a component that has been set before. */
bool store_set(struct store *store, const uint64_t *component, uint32_t cell);

/* Moves all into a larger box, if that pays and takes no more than this. */
void store_consider_box(struct store *store, uint64_t spare_nbytes);

uint64_t store_nbytes(const struct store *store);
void store_free(struct store *store);

#endif
