#include "kernels/x86/avx2.h"

void merge_avx2(uint8_t *merged, const uint8_t *here, const uint32_t *distances, size_t count)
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

static inline __m256i matches(const uint16_t *a, const uint16_t *b, __m256i values)
{
    return _mm256_cmpeq_epi16(load(a) ^ load(b), values);
}

/* Two bits for each of 32 places. */
static inline uint64_t match_bits(__m256i low, __m256i high)
{
    return top_bits(low) | (uint64_t)top_bits(high) << 32;
}

size_t find_xor_avx2(const uint16_t *a, const uint16_t *b, size_t count, uint16_t value)
{
    __m256i values = _mm256_set1_epi16((short)value);
    size_t i = 0;
    for (; i + 64 <= count; i += 64) {
        __m256i found[4];
        for (size_t j = 0; j < 4; j++)
            found[j] = matches(a + i + 16 * j, b + i + 16 * j, values);
        if (top_bits(found[0] | found[1] | found[2] | found[3])) {
            uint64_t low = match_bits(found[0], found[1]);
            return i +
                   (_tzcnt_u64(low) + (low ? 0 : _tzcnt_u64(match_bits(found[2], found[3])))) / 2;
        }
    }
    return i + find_xor_scalar(a + i, b + i, count - i, value);
}
