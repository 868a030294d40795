#include "games/custom/store.h"

#include <stdlib.h>
#include <string.h>

#include "games/box.h"

enum { FREE_CELLS = 1024, CELLS_PER_ENTRY = 16 };

bool store_set(struct store *store, const uint64_t *component, uint32_t cell)
{
    uint64_t index = 0;
    if (store_index(store, component, &index)) {
        store->cells[index] = cell;
        return true;
    }
    const struct sparse_entry *entry = sparse_table_find(&store->outside, component, store->width);
    if (entry) {
        size_t offset = (size_t)((const char *)entry - store->outside.entries.bytes);
        sparse_table_at(&store->outside, offset)->value = cell;
        return true;
    }
    for (unsigned i = 0; i < store->width; i++)
        store->highest[i] = larger(store->highest[i], component[i]);
    store->credit += CELLS_PER_ENTRY;
    return sparse_table_add(&store->outside, component, store->width, cell);
}

static void copy_rows(struct store *to, const struct store *from)
{
    const unsigned last = from->width - 1;
    uint64_t corner[MAX_WIDTH] = {0};
    uint64_t row[MAX_WIDTH] = {0};
    for (unsigned i = 0; i < last; i++)
        corner[i] = from->sides[i] - 1;
    do {
        uint64_t source = 0;
        uint64_t target = 0;
        store_index(from, row, &source);
        store_index(to, row, &target);
        memcpy(to->cells + target, from->cells + source, from->sides[last] * sizeof *to->cells);
    } while (box_next(from->width, corner, row));
}

void store_consider_box(struct store *store, uint64_t spare_nbytes)
{
    if (store->outside.count == 0)
        return;
    struct store grown = {store->width, .ncells = 1};
    for (unsigned i = 0; i < store->width; i++) {
        uint64_t side = store->sides[i];
        grown.sides[i] =
            store->highest[i] < side ? side : larger(store->highest[i] + 1, side + side / 2);
        grown.ncells = saturating_multiply(grown.ncells, grown.sides[i]);
    }
    if (grown.ncells > smaller(store->credit + FREE_CELLS, spare_nbytes / sizeof *grown.cells))
        return;
    store->credit = 0;
    grown.cells = calloc(grown.ncells, sizeof *grown.cells);
    if (!grown.cells)
        return;
    if (store->cells)
        copy_rows(&grown, store);
    for (size_t offset = 0; offset < store->outside.entries.nbytes;) {
        const struct sparse_entry *entry = sparse_table_at(&store->outside, offset);
        store_set(&grown, entry->numbers, (uint32_t)entry->value);
        offset += sizeof *entry + entry->count * sizeof *entry->numbers;
    }
    store_free(store);
    *store = grown;
}

uint64_t store_nbytes(const struct store *store)
{
    return store->ncells * sizeof *store->cells +
           sparse_table_next_nbytes(&store->outside, store->width);
}

void store_free(struct store *store)
{
    free(store->cells);
    sparse_table_free(&store->outside);
}
