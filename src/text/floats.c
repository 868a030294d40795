#include "text/floats.h"

#include "base/arithmetic.h"
#include "base/decimal.h"

/* From here on, a double cannot hold every whole number. */
#define LEAST_INEXACT (UINT64_C(1) << 53)

/* From here on, spreadsheets round what they show and save. */
#define LEAST_ROUNDED UINT64_C(100000000000)

static bool shift_left(uint64_t *n, uint64_t nplaces)
{
    return *n == 0 ||
           (nplaces < DECIMAL_MAX_DIGITS && !__builtin_mul_overflow(*n, powers_of_ten[nplaces], n));
}

void float_add_place(struct written_float *written, unsigned digit)
{
    written->nplaces++;
    if (digit == 0)
        return;
    written->overflowed |= !shift_left(&written->mantissa, written->nplaces - written->scale) ||
                           __builtin_add_overflow(written->mantissa, digit, &written->mantissa);
    written->scale = written->nplaces;
}

void float_add_exponent_digit(struct written_float *written, unsigned digit)
{
    written->exponent = smaller(10 * written->exponent + digit, UINT64_C(1) << 56);
}

enum float_reading float_read(const struct written_float *written, uint64_t *value)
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
    else if (!shift_left(value, (uint64_t)shift))
        *value = UINT64_MAX;
    if (exponent > (int64_t)written->nplaces)
        return written->ndigits + written->nplaces == 1 && *value < LEAST_ROUNDED ? FLOAT_SHORT
                                                                                  : FLOAT_ROUNDED;
    if (!written->has_exponent && written->nplaces == 3 && written->ndigits <= 3)
        return FLOAT_THOUSANDS;
    return *value < LEAST_INEXACT ? FLOAT_WHOLE : FLOAT_TOO_LARGE;
}

const char *float_refusal(enum float_reading reading)
{
    switch (reading) {
    case FLOAT_ROUNDED:
        return "an exponent hides this number's last digits, so it may be rounded; save it in full";
    case FLOAT_THOUSANDS:
        return "an ambiguous point: it could be a decimal point or a thousands mark; write the "
               "number without it";
    case FLOAT_TOO_LARGE:
        return "a float of 2^53 or more, which may be rounded; save it as a whole number";
    default:
        return "a decimal point or exponent that leaves a fraction; write whole numbers, without "
               "thousands marks";
    }
}
