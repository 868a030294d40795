/* Keys of any number of numbers, each with a small value. */
#ifndef BASE_HASH_TABLE_H
#define BASE_HASH_TABLE_H

#include "base/buffer.h"

struct hash_entry {
    uint32_t value, count;
    uint64_t numbers[];
};

/* All zeros is an empty table. */
struct hash_table {
    size_t count;
    struct buffer entries; /* in order of arrival */
    uint64_t *slots;       /* open addressing; part of a hash above an entry's offset, or 0 */
    size_t nslots;
};

/* NULL if it is not there. An entry is good until a key is added. */
struct hash_entry *hash_table_find(const struct hash_table *table, const uint64_t *numbers,
                                   size_t count);

/* A look-up misses the cache twice. To overlap those of many keys, call this twice for each. */
void hash_table_prefetch(const struct hash_table *table, const uint64_t *numbers, size_t count,
                         bool is_second);

/* The entry that was added after this one, or the first after NULL. NULL if there is none. */
const struct hash_entry *hash_table_next(const struct hash_table *table,
                                         const struct hash_entry *entry);

/* The key must be new. Its offset is the entries' size before. False for lack of memory. */
bool hash_table_add(struct hash_table *table, const uint64_t *numbers, size_t count,
                    uint32_t value);

/*
 * A table may instead give lone numbers an index each, in order of arrival, as their value. This
 * adds the key if it is new. UINT32_MAX for lack of memory.
 */
uint32_t hash_table_index(struct hash_table *table, uint64_t key);

static inline uint64_t hash_table_key(const struct hash_table *table, uint32_t index)
{
    const size_t entry_nbytes = sizeof(struct hash_entry) + sizeof(uint64_t);
    return ((const struct hash_entry *)(table->entries.bytes + index * entry_nbytes))->numbers[0];
}

/* What the table will take once it has one more key. */
size_t hash_table_next_nbytes(const struct hash_table *table, size_t count);

/* Forgets the keys from this offset on. */
void hash_table_truncate(struct hash_table *table, size_t offset);
void hash_table_free(struct hash_table *table);

#endif
