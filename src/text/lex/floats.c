#include "text/lex/floats.h"

#include "base/arithmetic.h"

void float_add_place(struct written_float *written, unsigned digit)
{
    written->nplaces++;
    if (digit == 0)
        return;
    written->overflowed |= !append_zeros(&written->mantissa, written->nplaces - written->scale) ||
                           __builtin_add_overflow(written->mantissa, digit, &written->mantissa);
    written->scale = written->nplaces;
}

void float_add_exponent_digit(struct written_float *written, unsigned digit)
{
    written->exponent = smaller(10 * written->exponent + digit, UINT64_C(1) << 56);
}

const char *float_refusal(enum float_reading reading)
{
    switch (reading) {
    case FLOAT_ROUNDED:
        return "an exponent hides this number's last digits, so it may be rounded; save it in full "
               "(in R, after options(scipen = 99))";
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
