/* Positions of any length and their values, for when few of all possible ones are met. */
#ifndef GAMES_SEARCH_SPARSE_TABLE_H
#define GAMES_SEARCH_SPARSE_TABLE_H

#include "base/buffer.h"

struct sparse_entry {
    uint64_t value, count;
    uint64_t numbers[];
};

/* All zeros is an empty table. */
struct sparse_table {
    size_t count;
    struct buffer entries; /* in order of arrival */
    uint64_t *slots;       /* open addressing; part of a hash above an entry's offset, or 0 */
    size_t nslots;
};

/* Like the next one's result, this is good until a position is added. */
static inline struct sparse_entry *sparse_table_at(const struct sparse_table *table, size_t offset)
{
    return (void *)(table->entries.bytes + offset);
}

/* NULL if it is not there. */
const struct sparse_entry *sparse_table_find(const struct sparse_table *table,
                                             const uint64_t *numbers, size_t count);

/* The position must be new. Its offset is the entries' size before. False for lack of memory. */
bool sparse_table_add(struct sparse_table *table, const uint64_t *numbers, size_t count,
                      uint64_t value);

/* What the table will take once it has one more position. */
size_t sparse_table_next_nbytes(const struct sparse_table *table, size_t count);

/* Forgets the positions from this offset on. */
void sparse_table_truncate(struct sparse_table *table, size_t offset);
void sparse_table_free(struct sparse_table *table);

#endif
