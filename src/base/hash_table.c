#include "base/hash_table.h"

#include <stdlib.h>
#include <string.h>

#include "base/arithmetic.h"

enum { LEAST_SLOTS = 64 };

#define OFFSET_BITS ((UINT64_C(1) << 44) - 1)

static uint64_t stir(uint64_t number, uint64_t factor)
{
    const uint128 product = (uint128)number * factor;
    return (uint64_t)(product >> 64) ^ (uint64_t)product;
}

/*
 * Keys often lie on a lattice, so every bit of every number must stir the low bits. But eight
 * single numbers in a row stay side by side, which saves a long chain most of its cache misses.
 */
static uint64_t hash_of(const uint64_t *numbers, size_t count)
{
    const uint64_t end = count == 1 ? *numbers % 8 : 0;
    uint64_t hash = count;
    uint64_t factor = 0xa0761d6478bd642f;
    for (size_t i = 0; i < count; i++, factor += 0xe7037ed1a0b428da)
        hash += stir((numbers[i] - end) ^ factor >> 3, factor);
    hash = stir(hash, 0x9e3779b97f4a7c15);
    return (hash + end * (OFFSET_BITS + 2)) | UINT64_C(1) << 63;
}

static size_t entry_nbytes(size_t count)
{
    return sizeof(struct hash_entry) + count * sizeof(uint64_t);
}

static struct hash_entry *entry_at(const struct hash_table *table, size_t offset)
{
    return (void *)(table->entries.bytes + offset);
}

const struct hash_entry *hash_table_next(const struct hash_table *table,
                                         const struct hash_entry *entry)
{
    size_t offset =
        entry ? (size_t)((const char *)entry - table->entries.bytes) + entry_nbytes(entry->count)
              : 0;
    return offset < table->entries.nbytes ? entry_at(table, offset) : NULL;
}

static bool is_entry_of(const struct hash_entry *entry, const uint64_t *numbers, size_t count)
{
    bool same = entry->count == count;
    for (size_t i = 0; same && i < count; i++)
        same = entry->numbers[i] == numbers[i];
    return same;
}

struct hash_entry *hash_table_find(const struct hash_table *table, const uint64_t *numbers,
                                   size_t count)
{
    uint64_t hash = hash_of(numbers, count);
    for (size_t at = hash; table->count; at++) {
        uint64_t slot = table->slots[at & (table->nslots - 1)];
        if (!slot)
            break;
        struct hash_entry *entry = entry_at(table, slot & OFFSET_BITS);
        if ((slot ^ hash) <= OFFSET_BITS && is_entry_of(entry, numbers, count))
            return entry;
    }
    return NULL;
}

void hash_table_prefetch(const struct hash_table *table, const uint64_t *numbers, size_t count,
                         bool is_second)
{
    if (table->count == 0)
        return;
    const uint64_t hash = hash_of(numbers, count);
    size_t at = hash & (table->nslots - 1);
    while (is_second && table->slots[at] && (table->slots[at] ^ hash) > OFFSET_BITS)
        at = (at + 1) & (table->nslots - 1);
    __builtin_prefetch(is_second ? (const void *)entry_at(table, table->slots[at] & OFFSET_BITS)
                                 : table->slots + at);
}

/* Gives slots to the entries from this offset on. */
static void index_from(struct hash_table *table, size_t offset)
{
    for (; offset < table->entries.nbytes; table->count++) {
        const struct hash_entry *entry = entry_at(table, offset);
        uint64_t hash = hash_of(entry->numbers, entry->count);
        size_t at = hash;
        while (table->slots[at & (table->nslots - 1)])
            at++;
        table->slots[at & (table->nslots - 1)] = (hash & ~OFFSET_BITS) | offset;
        offset += entry_nbytes(entry->count);
    }
}

/* At least half of the slots stay free. */
static size_t next_nslots(const struct hash_table *table)
{
    return 2 * table->count < table->nslots ? table->nslots
                                            : larger(2 * table->nslots, LEAST_SLOTS);
}

size_t hash_table_next_nbytes(const struct hash_table *table, size_t count)
{
    return table->entries.nbytes + entry_nbytes(count) + next_nslots(table) * sizeof *table->slots;
}

static bool rehash(struct hash_table *table, size_t nslots)
{
    uint64_t *slots = calloc_large(nslots * sizeof *slots);
    if (!slots)
        return false;
    free(table->slots);
    *table = (struct hash_table){0, table->entries, slots, nslots};
    index_from(table, 0);
    return true;
}

bool hash_table_add(struct hash_table *table, const uint64_t *numbers, size_t count, uint32_t value)
{
    struct hash_entry *entry = buffer_reserve(&table->entries, entry_nbytes(count));
    if (!entry || (next_nslots(table) > table->nslots && !rehash(table, next_nslots(table))))
        return false;
    *entry = (struct hash_entry){value, (uint32_t)count};
    for (size_t i = 0; i < count; i++)
        entry->numbers[i] = numbers[i];
    table->entries.nbytes += entry_nbytes(count);
    index_from(table, table->entries.nbytes - entry_nbytes(count));
    return true;
}

uint32_t hash_table_index(struct hash_table *table, uint64_t key)
{
    const struct hash_entry *entry = hash_table_find(table, &key, 1);
    if (entry)
        return entry->value;
    const uint32_t index = (uint32_t)table->count;
    return hash_table_add(table, &key, 1, index) ? index : UINT32_MAX;
}

void hash_table_truncate(struct hash_table *table, size_t offset)
{
    if (offset == table->entries.nbytes)
        return;
    if (offset == 0) {
        hash_table_free(table);
        return;
    }
    while (table->nslots > LEAST_SLOTS && table->nslots / 4 > offset / entry_nbytes(0))
        table->nslots /= 2;
    memset(table->slots, 0, table->nslots * sizeof *table->slots);
    table->entries.nbytes = offset;
    table->count = 0;
    index_from(table, 0);
}

void hash_table_free(struct hash_table *table)
{
    buffer_free(&table->entries);
    free(table->slots);
    *table = (struct hash_table){0};
}
