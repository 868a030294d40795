/*
 * What an instruction set supplies to the templates. Its header defines VECTOR_NBYTES, includes
 * this one, and then defines each function that is only declared here.
 */
#ifndef KERNELS_TEMPLATES_PRIMITIVES_H
#define KERNELS_TEMPLATES_PRIMITIVES_H

#include <stdbool.h>
#include <string.h>

#include "base/arithmetic.h"

#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* A vector is one register. C's operators work on each lane, and a comparison gives 0 or ~0. */
typedef uint8_t lanes8 __attribute__((vector_size(VECTOR_NBYTES)));
typedef int8_t signed8 __attribute__((vector_size(VECTOR_NBYTES)));
typedef uint16_t lanes16 __attribute__((vector_size(VECTOR_NBYTES)));
typedef uint32_t lanes32 __attribute__((vector_size(VECTOR_NBYTES)));
typedef int16_t signed16 __attribute__((vector_size(VECTOR_NBYTES)));
typedef uint64_t lanes64 __attribute__((vector_size(VECTOR_NBYTES)));
typedef int64_t signed64 __attribute__((vector_size(VECTOR_NBYTES)));

enum {
    VECTOR_NWORDS = VECTOR_NBYTES / 8,
    EXTRACT_NWORDS = 2,
    BLOCK_NBYTES = 64,
    PREFETCH_NBYTES = 4096,
    BLOCK_NVECTORS = BLOCK_NBYTES / VECTOR_NBYTES
};

/* A block is 64 bytes of text, in any order that suits. Bit i of a mask is for byte i. */
struct block {
    lanes8 vectors[BLOCK_NVECTORS];
};

static inline struct block block_load(const void *from);
static inline void block_store(void *to, struct block block);
static inline uint64_t block_equal(struct block block, uint8_t byte);
/* Both ends count. The range must leave out some byte. */
static inline uint64_t block_in_range(struct block block, uint8_t low, uint8_t high);
/* The block with `byte` in the mask's places. */
static inline struct block block_put(struct block block, uint64_t mask, uint8_t byte);
/* Stores the mask of the bytes that have this bit set. Returns whether all have. */
static inline bool block_store_plane(uint64_t *plane, struct block block, int bit);

/*
 * Takes a block's 32 pairs of bytes, in the text's order, and keeps those that have a bit in
 * `ends`. No two of its bits are neighbours. It may write 32 entries.
 */
static inline void pack_pairs(uint16_t *out, const lanes16 *pairs, uint64_t ends);
/* VECTOR_NWORDS entries, each as a word. */
static inline lanes64 widen16(const uint16_t *from);
/* In each pair of bytes, ten times the first plus the second. */
static inline lanes16 join_pairs(lanes8 digits);
/* `chosen` where the mask is ~0, and `others` where it is 0. */
static inline lanes8 choose(lanes8 mask, lanes8 chosen, lanes8 others);

/* The 16 bytes that follow each of VECTOR_NWORDS offsets, a word of each in each vector. */
struct word_pairs {
    lanes8 first, second;
};
static inline struct word_pairs gather_pairs(const char *base, const uint16_t *offsets);

/* The same 16 bytes all along a vector. */
static inline lanes8 repeat16(const uint8_t *bytes);
/* Each index's low nibble picks among the table's 16 bytes around it. From 128 on it gives 0. */
static inline lanes8 look_up(lanes8 table, lanes8 indexes);
static inline lanes8 max8(lanes8 a, lanes8 b);
static inline lanes16 min16(lanes16 a, lanes16 b);
/* The upper half of each product. */
static inline lanes16 multiply_high16(lanes16 a, lanes16 b);
static inline bool any_above(lanes8 bytes, uint8_t most);
/* The first 16-bit lane that equals `value`; else their count. */
static inline size_t find16(lanes16 lanes, uint16_t value);

/* Each word's bytes, added up; or read as decimal digits, the units first. */
static inline lanes64 add_bytes(lanes8 bytes);
static inline lanes64 join_digits(lanes8 digits);
/* The products of each two neighbouring lanes, added up. All factors must be below 2^15. */
static inline lanes32 add_products(lanes16 a, lanes16 b);
/* Both factors must be below 2^32. */
static inline lanes64 multiply32(lanes64 a, lanes64 b);
/* Each word plus all the words before it. */
static inline lanes64 running_total(lanes64 words);
/* Bit i is the top bit of word i. */
static inline unsigned word_signs(lanes64 words);
/* For EXTRACT_NWORDS words: the bits that each mask picks, moved together at the low end. */
static inline void extract_bits(uint64_t *out, const uint64_t *words, const uint64_t *masks);

/* The rest is the same everywhere. */

#define BYTE_TABLE(...) repeat16((const uint8_t[16]){__VA_ARGS__})

static inline lanes8 load8(const void *from)
{
    lanes8 lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

static inline void store8(void *to, lanes8 lanes)
{
    memcpy(to, &lanes, sizeof lanes);
}

static inline lanes64 load64(const uint64_t *from)
{
    return (lanes64)load8(from);
}

static inline void store64(uint64_t *to, lanes64 words)
{
    store8(to, (lanes8)words);
}

static inline lanes8 every_byte(uint8_t byte)
{
    return (lanes8){0} + byte;
}

static inline lanes64 every_word(uint64_t word)
{
    return (lanes64){0} + word;
}

/* Each word becomes 64 copies of its top bit. */
static inline lanes64 spread_signs(lanes64 words)
{
    return (lanes64)((signed64)words < 0);
}

static inline lanes8 reverse_words(lanes8 bytes)
{
    return look_up(bytes, BYTE_TABLE(7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8));
}

static inline uint64_t add_words(lanes64 words)
{
    return running_total(words)[VECTOR_NWORDS - 1];
}

/* Asks for text that a later strip will read, so that memory works while we compute. */
static inline void prefetch_ahead(const char *at)
{
    __builtin_prefetch((const void *)((uintptr_t)at + PREFETCH_NBYTES)); // NOLINT(*-no-int-to-ptr)
}

#endif
