/* The table builders' inner loops. */
#ifndef KERNELS_TEMPLATES_ROWS_H
#define KERNELS_TEMPLATES_ROWS_H

#include "kernels/scalar.h"

static void merge(uint8_t *merged, const uint8_t *here, const uint32_t *distances, size_t count)
{
    enum { NVECTORS = ROW_NBYTES / VECTOR_NBYTES };
    lanes8 sums[NVECTORS];
#pragma GCC unroll 16
    for (size_t j = 0; j < NVECTORS; j++)
        sums[j] = load8(merged + VECTOR_NBYTES * j);
    for (size_t i = 0; i < count; i++) {
        const uint8_t *row = here - distances[i];
        __asm__("" : "+r"(row)); /* Or GCC subtracts the distance again for every vector. */
#pragma GCC unroll 16
        for (size_t j = 0; j < NVECTORS; j++)
            sums[j] |= load8(row + VECTOR_NBYTES * j);
    }
#pragma GCC unroll 16
    for (size_t j = 0; j < NVECTORS; j++)
        store8(merged + VECTOR_NBYTES * j, sums[j]);
}

/* One branch serves several vectors, and none is needed to tell which of them had the value. */
static size_t find_xor(const uint16_t *a, const uint16_t *b, size_t count, uint16_t value)
{
    enum { NLANES = VECTOR_NBYTES / 2, NVECTORS = 4, NGROUPED = NLANES * NVECTORS };
    size_t i = 0;
    for (; i + NGROUPED <= count; i += NGROUPED) {
        lanes16 sums[NVECTORS];
        lanes8 hits = {0};
#pragma GCC unroll 4
        for (size_t j = 0; j < NVECTORS; j++) {
            sums[j] = (lanes16)(load8(a + i + NLANES * j) ^ load8(b + i + NLANES * j));
            hits |= (lanes8)(sums[j] == value);
        }
        if (!any_above(hits, 0))
            continue;
        size_t first = 0;
#pragma GCC unroll 4
        for (size_t j = 0; j < NVECTORS; j++)
            first += first == NLANES * j ? find16(sums[j], value) : 0;
        return i + first;
    }
    return i + find_xor_scalar(a + i, b + i, count - i, value);
}

#endif
