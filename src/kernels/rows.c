#include "kernels/rows.h"

#include <string.h>

static void merge(uint8_t *merged, const uint8_t *here, const uint32_t *distances, size_t count)
{
    /* Half a row at a time, which fits in the registers of any processor with vectors. */
    enum { HALF = ROW_NBYTES / 2 };
    for (size_t start = 0; start < ROW_NBYTES; start += HALF) {
        uint8_t half[HALF];
        memcpy(half, merged + start, HALF);
        for (size_t i = 0; i < count; i++)
            for (size_t j = 0; j < HALF; j++)
                half[j] |= (here - distances[i])[start + j];
        memcpy(merged + start, half, HALF);
    }
}

size_t find_xor_scalar(const uint16_t *a, const uint16_t *b, size_t count, uint16_t value)
{
    /* Whole blocks first, in a loop that compilers vectorise. */
    enum { BLOCK = 64 };
    size_t i = 0;
    for (; i + BLOCK <= count; i += BLOCK) {
        uint16_t found = 0;
        for (size_t j = 0; j < BLOCK; j++)
            found |= (uint16_t)(a[i + j] ^ b[i + j]) == value ? UINT16_MAX : 0;
        if (found)
            break;
    }
    while (i < count && (a[i] ^ b[i]) != value)
        i++;
    return i;
}

const struct row_kernel *row_kernel_for(enum isa isa)
{
    static const struct row_kernel scalar = {merge, find_xor_scalar};
    switch (machine_isa(isa)) {
#ifdef __x86_64__
    case ISA_AVX2:
        return &row_kernel_avx2;
#endif
    default:
        return &scalar;
    }
}
