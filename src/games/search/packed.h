/*
 * Arrays as keys of the search. A key is a run of bits: the width of an entry, the length, and then
 * the entries. So its first word tells where it ends, and several can stand in a row.
 */
#ifndef GAMES_SEARCH_PACKED_H
#define GAMES_SEARCH_PACKED_H

#include "base/buffer.h"

enum {
    MAX_ARRAY_LENGTH = 4096,
    PACKED_WIDTH_BITS = 6,
    PACKED_LENGTH_BITS = 13,
    PACKED_HEAD_BITS = PACKED_WIDTH_BITS + PACKED_LENGTH_BITS
};

static inline unsigned packed_width(const uint64_t *key)
{
    return *key % (1 << PACKED_WIDTH_BITS);
}

static inline size_t packed_length(const uint64_t *key)
{
    return (*key >> PACKED_WIDTH_BITS) % (1 << PACKED_LENGTH_BITS);
}

static inline size_t packed_nwords(const uint64_t *key)
{
    return (PACKED_HEAD_BITS + packed_width(key) * packed_length(key) + 63) / 64;
}

/* Appends the array's key. It refuses one that is too long, or has an entry of 2^63 or more. */
bool pack_array(const uint64_t *entries, size_t length, struct buffer *keys, grundy_error *error);

/* The same for a list of arrays, in which each is its length and then its entries. */
bool pack_list(const uint64_t *list, size_t count, struct buffer *keys, grundy_error *error);

/* Appends the list of these keys' arrays. False for lack of memory. */
bool unpack_list(const uint64_t *keys, size_t nwords, struct buffer *list);

/* Appends a list's arrays as a person would write them, with up to `most` numbers in all. */
bool write_list(const uint64_t *list, size_t count, size_t most, struct buffer *text);

#endif
