/* The primitives in AVX-512, with VBMI2. */
#ifndef KERNELS_X86_AVX512_H
#define KERNELS_X86_AVX512_H

#include <immintrin.h>

enum { VECTOR_NBYTES = 64 };

#include "kernels/templates/primitives.h"

struct block {
    __m512i bytes;
};

static inline struct block block_load(const void *from)
{
    return (struct block){_mm512_loadu_si512(from)};
}

static inline void block_store(void *to, struct block block)
{
    _mm512_storeu_si512(to, block.bytes);
}

static inline uint64_t block_equal(struct block block, uint8_t byte)
{
    return _mm512_cmpeq_epi8_mask(block.bytes, _mm512_set1_epi8((char)byte));
}

static inline uint64_t block_in_range(struct block block, uint8_t low, uint8_t high)
{
    return _mm512_cmple_epu8_mask(_mm512_sub_epi8(block.bytes, _mm512_set1_epi8((char)low)),
                                  _mm512_set1_epi8((char)(high - low)));
}

static inline struct block block_put(struct block block, uint64_t mask, uint8_t byte)
{
    return (struct block){_mm512_mask_mov_epi8(block.bytes, mask, _mm512_set1_epi8((char)byte))};
}

#endif
