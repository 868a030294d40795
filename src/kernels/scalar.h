/* The portable kernel, and the parts of it that other kernels use for their remainders. */
#ifndef KERNELS_SCALAR_H
#define KERNELS_SCALAR_H

#include "base/strings/decimal.h"
#include "kernels/kernel.h"

extern const struct kernel kernel_scalar;

size_t span_digits_scalar(const char *bytes, size_t nbytes);
size_t span_digits_back_scalar(const char *end, size_t nbytes);
size_t find_xor_scalar(const uint16_t *a, const uint16_t *b, size_t count, uint16_t value);

/* Returns the next number's start, or NULL if the gap is not plain. */
static inline const char *skip_gap(const char *at, const char *end, char separator,
                                   uint64_t *nbreaks)
{
    if (*at == separator)
        at++;
    else if (separator != ' ' && *at != '\n' && *at != '\r')
        return NULL;
    for (; at < end && !is_digit(*at); at++) {
        if (*at == '\r' || *at == '\n')
            *nbreaks += *at == '\r' || at[-1] != '\r';
        else if (*at != ' ' && (*at != '\t' || separator == '\t'))
            return NULL;
    }
    return at;
}

#endif
