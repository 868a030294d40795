/* The primitive that AVX2 and AVX-512 share. */
#ifndef KERNELS_X86_BMI2_H
#define KERNELS_X86_BMI2_H

#include <immintrin.h>

#include "kernels/templates/primitives.h"

static inline void extract_bits(uint64_t *out, const uint64_t *words, const uint64_t *masks)
{
    for (size_t i = 0; i < EXTRACT_NWORDS; i++)
        out[i] = _pext_u64(words[i], masks[i]);
}

#endif
