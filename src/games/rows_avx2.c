#include "base/avx2.h"
#include "games/rows.h"

static void merge(uint8_t *merged, const uint8_t *here, const uint32_t *distances, size_t count)
{

    enum { NVECTORS = ROW_NBYTES / 32 };
    __m256i sums[NVECTORS];
#pragma GCC unroll 8
    for (size_t j = 0; j < NVECTORS; j++)
        sums[j] = load(merged + 32 * j);
    for (size_t i = 0; i < count; i++) {
        const uint8_t *row = here - distances[i];
#pragma GCC unroll 8
        for (size_t j = 0; j < NVECTORS; j++)
            sums[j] |= load(row + 32 * j);
    }
#pragma GCC unroll 8
    for (size_t j = 0; j < NVECTORS; j++)
        store(merged + 32 * j, sums[j]);
}

const struct row_kernel row_kernel_avx2 = {merge};
