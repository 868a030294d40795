/* AVX-512 for a processor that has only AVX2: SIMDe, and plain loops for what that lacks. */
#ifndef SIMULATED_IMMINTRIN_H
#define SIMULATED_IMMINTRIN_H

#include_next <immintrin.h>

#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

typedef uint16_t simulated16 __attribute__((vector_size(64)));
typedef uint64_t simulated64 __attribute__((vector_size(64)));
typedef uint16_t simulated_short16 __attribute__((vector_size(16)));

static inline __m512i simulate_align(__m512i high, __m512i low, int nwords)
{
    simulated64 out = {0};
    for (int i = 0; i < 8; i++)
        out[i] = ((simulated64)(i + nwords < 8 ? low : high))[(i + nwords) % 8];
    return (__m512i)out;
}

static inline uint32_t simulate_equal16(__m512i a, __m512i b)
{
    uint32_t mask = 0;
    for (int i = 0; i < 32; i++)
        mask |= (uint32_t)(((simulated16)a)[i] == ((simulated16)b)[i]) << i;
    return mask;
}

static inline __m512i simulate_compress16(__m512i rest, uint32_t mask, __m512i lanes)
{
    simulated16 out = (simulated16)rest;
    for (int i = 0, count = 0; i < 32; i++)
        if (mask >> i & 1)
            out[count++] = ((simulated16)lanes)[i];
    return (__m512i)out;
}

static inline __m512i simulate_multiply_high16(__m512i a, __m512i b)
{
    simulated16 out = {0};
    for (int i = 0; i < 32; i++)
        out[i] = (uint16_t)((uint32_t)((simulated16)a)[i] * ((simulated16)b)[i] >> 16);
    return (__m512i)out;
}

#undef _mm512_madd_epi16 /* SIMDe 0.7 gives its alias the wrong arguments */
#define _mm512_madd_epi16 simde_mm512_madd_epi16
#undef _mm512_alignr_epi64
#define _mm512_alignr_epi64 simulate_align
#define _mm512_cmpeq_epi16_mask simulate_equal16
#define _mm512_mulhi_epu16 simulate_multiply_high16
#define _mm512_mask_compress_epi16 simulate_compress16
#define _mm512_cvtepu16_epi64(lanes)                                                               \
    ((__m512i) __builtin_convertvector((simulated_short16)(lanes), simulated64))

#endif
