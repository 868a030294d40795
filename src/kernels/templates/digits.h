/* Long runs of digits. */
#ifndef KERNELS_TEMPLATES_DIGITS_H
#define KERNELS_TEMPLATES_DIGITS_H

#include "kernels/scalar.h"

static size_t span_digits(const char *bytes, size_t nbytes)
{
    size_t n = 0;
    while (n + 64 <= nbytes && block_in_range(block_load(bytes + n), '0', '9') == UINT64_MAX)
        n += 64;
    return n + span_digits_scalar(bytes + n, nbytes - n);
}

static size_t span_digits_back(const char *end, size_t nbytes)
{
    size_t n = 0;
    while (n + 64 <= nbytes && block_in_range(block_load(end - n - 64), '0', '9') == UINT64_MAX)
        n += 64;
    return n + span_digits_back_scalar(end - n, nbytes - n);
}

#endif
