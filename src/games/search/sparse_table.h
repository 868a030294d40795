/* Positions and their values, for when few of all possible ones are met. */
#ifndef GAMES_SEARCH_SPARSE_TABLE_H
#define GAMES_SEARCH_SPARSE_TABLE_H

#include "base/buffer.h"

#define SPARSE_MAX_COUNT (UINT32_MAX - 1)

/* With its width set and the rest zeros, it is empty. */
struct sparse_table {
    unsigned width;
    size_t count;
    struct buffer entries; /* in order of arrival: a position's numbers, then its value */
    uint32_t *slots;       /* open addressing; an entry's index + 1, or 0 for a free slot */
    size_t nslots;
};

/* Like the next one's result, this is good until a position is added. */
static inline uint64_t *sparse_table_entry(const struct sparse_table *table, size_t index)
{
    return buffer_numbers(&table->entries) + index * (table->width + 1);
}

/* The position's value, or NULL. */
const uint64_t *sparse_table_find(const struct sparse_table *table, const uint64_t *position);

/* The position must be new. False for lack of memory. */
bool sparse_table_add(struct sparse_table *table, const uint64_t *position, uint64_t value);

/* What the table will take once it has one more position. */
size_t sparse_table_next_nbytes(const struct sparse_table *table);

/* Forgets all but the first `count` positions. */
void sparse_table_truncate(struct sparse_table *table, size_t count);
void sparse_table_free(struct sparse_table *table);

#endif
