#include "games/search/sparse_table.h"

#include <stdlib.h>
#include <string.h>

#include "base/arithmetic.h"

enum { LEAST_SLOTS = 64 };

/* Positions often lie on a lattice, so every bit of every counter must stir the low bits. */
static uint64_t hash_of(const uint64_t *position, unsigned width)
{
    uint64_t hash = 0xa0761d6478bd642f;
    for (unsigned i = 0; i < width; i++) {
        uint128 product = (uint128)(hash ^ position[i]) * 0x9e3779b97f4a7c15;
        hash = (uint64_t)(product >> 64) ^ (uint64_t)product;
    }
    return hash;
}

/* The position's slot, or the free one that it would take. */
static uint32_t *slot_of(const struct sparse_table *table, const uint64_t *position)
{
    for (size_t at = hash_of(position, table->width);; at++) {
        uint32_t *slot = &table->slots[at & (table->nslots - 1)];
        if (!*slot || !memcmp(sparse_table_entry(table, *slot - 1), position,
                              table->width * sizeof *position))
            return slot;
    }
}

const uint64_t *sparse_table_find(const struct sparse_table *table, const uint64_t *position)
{
    uint32_t slot = table->count ? *slot_of(table, position) : 0;
    return slot ? sparse_table_entry(table, slot - 1) + table->width : NULL;
}

static size_t entry_nbytes(const struct sparse_table *table)
{
    return (table->width + 1) * sizeof(uint64_t);
}

/* At least half of the slots stay free. */
static size_t next_nslots(const struct sparse_table *table)
{
    return 2 * table->count < table->nslots ? table->nslots
                                            : larger(2 * table->nslots, LEAST_SLOTS);
}

size_t sparse_table_next_nbytes(const struct sparse_table *table)
{
    return (table->count + 1) * entry_nbytes(table) + next_nslots(table) * sizeof *table->slots;
}

static bool rehash(struct sparse_table *table, size_t nslots)
{
    uint32_t *slots = calloc(nslots, sizeof *slots);
    if (!slots)
        return false;
    free(table->slots);
    table->slots = slots;
    table->nslots = nslots;
    for (uint32_t index = 0; index < table->count; index++)
        *slot_of(table, sparse_table_entry(table, index)) = index + 1;
    return true;
}

bool sparse_table_add(struct sparse_table *table, const uint64_t *position, uint64_t value)
{
    uint64_t *entry = buffer_reserve(&table->entries, entry_nbytes(table));
    if (!entry || (next_nslots(table) > table->nslots && !rehash(table, next_nslots(table))))
        return false;
    memcpy(entry, position, table->width * sizeof *position);
    entry[table->width] = value;
    table->entries.nbytes += entry_nbytes(table);
    *slot_of(table, position) = (uint32_t)++table->count;
    return true;
}

/* No probe for an older position passes a newer one's slot, so the newest can simply be freed. */
void sparse_table_truncate(struct sparse_table *table, size_t count)
{
    for (; table->count > count; table->count--)
        *slot_of(table, sparse_table_entry(table, table->count - 1)) = 0;
    table->entries.nbytes = table->count * entry_nbytes(table);
}

void sparse_table_free(struct sparse_table *table)
{
    buffer_free(&table->entries);
    free(table->slots);
    *table = (struct sparse_table){.width = table->width};
}
