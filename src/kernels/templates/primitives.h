/*
 * What an instruction set supplies to the templates. Its header defines VECTOR_NBYTES, includes
 * this one, and then defines `struct block` and each function that is only declared here.
 */
#ifndef KERNELS_TEMPLATES_PRIMITIVES_H
#define KERNELS_TEMPLATES_PRIMITIVES_H

#include <stdbool.h>
#include <string.h>

#include "base/arithmetic.h"

/* A block is 64 bytes of text, in any order that suits. Bit i of a mask is for byte i. */
enum { BLOCK_NBYTES = 64 };
struct block;

static inline struct block block_load(const void *from);
static inline void block_store(void *to, struct block block);
static inline uint64_t block_equal(struct block block, uint8_t byte);
/* Both ends count. The range must leave out some byte. */
static inline uint64_t block_in_range(struct block block, uint8_t low, uint8_t high);
/* The block with `byte` in the mask's places. */
static inline struct block block_put(struct block block, uint64_t mask, uint8_t byte);

/* A vector is one register. C's operators work on each lane, and a comparison gives 0 or ~0. */
typedef uint8_t lanes8 __attribute__((vector_size(VECTOR_NBYTES)));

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

#endif
