#include "games/search/sparse_table.h"

#include <stdlib.h>
#include <string.h>

#include "base/arithmetic.h"

enum { LEAST_SLOTS = 64 };

#define OFFSET_BITS ((UINT64_C(1) << 44) - 1)

/* Positions often lie on a lattice, so every bit of every number must stir the low bits. */
static uint64_t hash_of(const uint64_t *numbers, size_t count)
{
    uint64_t hash = 0xa0761d6478bd642f;
    for (size_t i = 0; i < count; i++) {
        uint128 product = (uint128)(hash ^ numbers[i]) * 0x9e3779b97f4a7c15;
        hash = (uint64_t)(product >> 64) ^ (uint64_t)product;
    }
    return hash | UINT64_C(1) << 63;
}

static size_t entry_nbytes(size_t count)
{
    return sizeof(struct sparse_entry) + count * sizeof(uint64_t);
}

static bool is_entry_of(const struct sparse_entry *entry, const uint64_t *numbers, size_t count)
{
    bool same = entry->count == count;
    for (size_t i = 0; same && i < count; i++)
        same = entry->numbers[i] == numbers[i];
    return same;
}

const struct sparse_entry *sparse_table_find(const struct sparse_table *table,
                                             const uint64_t *numbers, size_t count)
{
    uint64_t hash = hash_of(numbers, count);
    for (size_t at = hash; table->count; at++) {
        uint64_t slot = table->slots[at & (table->nslots - 1)];
        if (!slot)
            break;
        const struct sparse_entry *entry = sparse_table_at(table, slot & OFFSET_BITS);
        if ((slot ^ hash) <= OFFSET_BITS && is_entry_of(entry, numbers, count))
            return entry;
    }
    return NULL;
}

/* Gives slots to the entries from this offset on. */
static void index_from(struct sparse_table *table, size_t offset)
{
    for (; offset < table->entries.nbytes; table->count++) {
        const struct sparse_entry *entry = sparse_table_at(table, offset);
        uint64_t hash = hash_of(entry->numbers, entry->count);
        size_t at = hash;
        while (table->slots[at & (table->nslots - 1)])
            at++;
        table->slots[at & (table->nslots - 1)] = (hash & ~OFFSET_BITS) | offset;
        offset += entry_nbytes(entry->count);
    }
}

/* At least half of the slots stay free. */
static size_t next_nslots(const struct sparse_table *table)
{
    return 2 * table->count < table->nslots ? table->nslots
                                            : larger(2 * table->nslots, LEAST_SLOTS);
}

size_t sparse_table_next_nbytes(const struct sparse_table *table, size_t count)
{
    return table->entries.nbytes + entry_nbytes(count) + next_nslots(table) * sizeof *table->slots;
}

static bool rehash(struct sparse_table *table, size_t nslots)
{
    uint64_t *slots = calloc(nslots, sizeof *slots);
    if (!slots)
        return false;
    free(table->slots);
    *table = (struct sparse_table){0, table->entries, slots, nslots};
    index_from(table, 0);
    return true;
}

bool sparse_table_add(struct sparse_table *table, const uint64_t *numbers, size_t count,
                      uint64_t value)
{
    struct sparse_entry *entry = buffer_reserve(&table->entries, entry_nbytes(count));
    if (!entry || (next_nslots(table) > table->nslots && !rehash(table, next_nslots(table))))
        return false;
    *entry = (struct sparse_entry){value, count};
    for (size_t i = 0; i < count; i++)
        entry->numbers[i] = numbers[i];
    table->entries.nbytes += entry_nbytes(count);
    index_from(table, table->entries.nbytes - entry_nbytes(count));
    return true;
}

void sparse_table_truncate(struct sparse_table *table, size_t offset)
{
    if (offset == table->entries.nbytes)
        return;
    memset(table->slots, 0, table->nslots * sizeof *table->slots);
    table->entries.nbytes = offset;
    table->count = 0;
    index_from(table, 0);
}

void sparse_table_free(struct sparse_table *table)
{
    buffer_free(&table->entries);
    free(table->slots);
    *table = (struct sparse_table){0};
}
