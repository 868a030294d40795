#include "games/search/store.h"

#include <stdlib.h>
#include <string.h>

#include "base/arithmetic.h"
#include "games/box.h"

enum { CELLS_PER_ENTRY = 16 };

static void copy_rows(struct store *to, const struct store *from)
{
    const unsigned width = from->width;
    uint64_t corner[GRUNDY_MAX_COUNTERS] = {0};
    uint64_t row[GRUNDY_MAX_COUNTERS] = {0};
    for (unsigned i = 0; i + 1 < width; i++)
        corner[i] = from->sides[i] - 1;
    do
        memcpy(store_boxed(to, row, width), store_boxed(from, row, width),
               from->sides[width - 1] * sizeof *to->cells);
    while (box_next(width, corner, row));
}

/* Moves all into a larger box, if that pays and fits. Odd sides spread a column over the cache. */
static void consider_box(struct store *store, uint64_t spare_nbytes)
{
    struct store grown = {store->width, .ncells = 1};
    for (unsigned i = 0; i < store->width; i++) {
        uint64_t side = store->sides[i];
        grown.sides[i] =
            store->highest[i] < side ? side : larger(store->highest[i], side + side / 2);
        grown.sides[i] = saturating_add(grown.sides[i], store->highest[i] >= side);
        grown.sides[i] |= grown.sides[i] > 64;
        grown.ncells = saturating_multiply(grown.ncells, grown.sides[i]);
    }
    if (grown.ncells > smaller(store->credit, spare_nbytes / sizeof *grown.cells))
        return;
    store->credit = 0;
    grown.cells = calloc_large(grown.ncells * sizeof *grown.cells);
    if (!grown.cells)
        return;
    if (store->cells)
        copy_rows(&grown, store);
    for (const struct hash_entry *entry = NULL; (entry = hash_table_next(&store->outside, entry));)
        *store_boxed(&grown, entry->numbers, entry->count) = entry->value;
    store_free(store);
    *store = grown;
}

bool store_add(struct store *store, const uint64_t *key, size_t count, uint32_t cell,
               uint64_t spare_nbytes)
{
    if (!hash_table_add(&store->outside, key, count, cell))
        return false;
    store->has_sums |= count != store->width;
    store->credit += CELLS_PER_ENTRY;
    for (size_t i = 0; !store->has_sums && i < count; i++)
        store->highest[i] = larger(store->highest[i], key[i]);
    if (!store->has_sums)
        consider_box(store, spare_nbytes);
    return true;
}

bool store_cover(struct store *store, const uint64_t *corner, uint64_t most_nbytes)
{
    uint64_t highest[GRUNDY_MAX_COUNTERS];
    const uint64_t credit = store->credit;
    memcpy(highest, store->highest, sizeof highest);
    for (unsigned i = 0; i < store->width; i++)
        store->highest[i] = larger(highest[i], corner[i]);
    store->credit = UINT64_MAX;
    if (!store->has_sums && !store_boxed(store, corner, store->width))
        consider_box(store, most_nbytes - smaller(most_nbytes, store_next_nbytes(store, 0)));
    store->credit = credit;
    memcpy(store->highest, highest, sizeof highest);
    return store_boxed(store, corner, store->width);
}

uint64_t store_next_nbytes(const struct store *store, size_t count)
{
    return store->ncells * sizeof *store->cells + hash_table_next_nbytes(&store->outside, count);
}

void store_free(struct store *store)
{
    free(store->cells);
    hash_table_free(&store->outside);
    *store = (struct store){0};
}
