/* Whole numbers that were saved as floats, such as 5.0 and 1e+05. */
#ifndef TEXT_LEX_FLOATS_H
#define TEXT_LEX_FLOATS_H

#include "base/strings/decimal.h"

/* From here on, a double cannot hold every whole number. */
#define LEAST_INEXACT (UINT64_C(1) << 53)

/* From here on, spreadsheets round what they show and save. */
#define LEAST_ROUNDED UINT64_C(100000000000)

/* From here on, printf's %g rounds: it writes 1000001 as 1e+06. */
#define LEAST_ROUNDED_BY_PRINTF UINT64_C(1000000)

/* All zeros but for the first two fields is a number that has just reached its point or its e. */
struct written_float {
    uint64_t mantissa; /* the digits, at least up to the last that is not 0 */
    uint64_t ndigits;  /* before the point */
    uint64_t nplaces;  /* after it */
    uint64_t scale;    /* how many of those the mantissa has */
    uint64_t exponent;
    bool has_exponent, exponent_has_sign, exponent_is_negative, overflowed;
};

enum float_reading { FLOAT_WHOLE, FLOAT_FRACTION, FLOAT_ROUNDED, FLOAT_THOUSANDS, FLOAT_TOO_LARGE };

static inline bool append_zeros(uint64_t *n, uint64_t nplaces)
{
    return *n == 0 ||
           (nplaces < DECIMAL_MAX_DIGITS && !__builtin_mul_overflow(*n, powers_of_ten[nplaces], n));
}

void float_add_place(struct written_float *written, unsigned digit);
void float_add_exponent_digit(struct written_float *written, unsigned digit);

/* Sets *value for FLOAT_WHOLE. */
static inline enum float_reading float_read(const struct written_float *written, uint64_t *value)
{
    int64_t exponent = (written->exponent_is_negative ? -1 : 1) * (int64_t)written->exponent;
    int64_t shift = exponent - (int64_t)written->scale;
    *value = written->mantissa;
    if (written->overflowed)
        return shift < 0 && written->scale > 0 ? FLOAT_FRACTION : FLOAT_TOO_LARGE;
    if (*value == 0)
        return FLOAT_WHOLE;
    if (shift < 0 && (-shift >= DECIMAL_MAX_DIGITS || *value % powers_of_ten[-shift]))
        return FLOAT_FRACTION;
    if (shift < 0)
        *value /= powers_of_ten[-shift];
    else if (!append_zeros(value, (uint64_t)shift))
        *value = UINT64_MAX;
    /* Programs write the exponent's sign, so 1e9 was typed. */
    uint64_t least_rounded = written->exponent_has_sign ? LEAST_ROUNDED_BY_PRINTF : LEAST_ROUNDED;
    if (exponent > (int64_t)written->nplaces)
        return written->ndigits + written->nplaces == 1 && *value < least_rounded ? FLOAT_WHOLE
                                                                                  : FLOAT_ROUNDED;
    if (!written->has_exponent && written->nplaces == 3 && written->ndigits <= 3)
        return FLOAT_THOUSANDS;
    return *value < LEAST_INEXACT ? FLOAT_WHOLE : FLOAT_TOO_LARGE;
}

/* Why the other readings are refused. */
const char *float_refusal(enum float_reading reading);

#endif
