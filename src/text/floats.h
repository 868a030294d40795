/* Whole numbers that were saved as floats, such as 5.0 and 1e+05. */
#ifndef TEXT_FLOATS_H
#define TEXT_FLOATS_H

#include <stdbool.h>
#include <stdint.h>

/* All zeros but for the first two fields is a number that has just reached its point or its e. */
struct written_float {
    uint64_t mantissa; /* the digits, at least up to the last that is not 0 */
    uint64_t ndigits;  /* before the point */
    uint64_t nplaces;  /* after it */
    uint64_t scale;    /* how many of those the mantissa has */
    uint64_t exponent;
    bool has_exponent, exponent_is_negative, overflowed;
};

enum float_reading {
    FLOAT_WHOLE,
    FLOAT_SHORT, /* one digit and an exponent: R writes round numbers so, but rounding could too */
    FLOAT_FRACTION,
    FLOAT_ROUNDED,
    FLOAT_THOUSANDS,
    FLOAT_TOO_LARGE
};

void float_add_place(struct written_float *written, unsigned digit);
void float_add_exponent_digit(struct written_float *written, unsigned digit);

/* Sets *value for FLOAT_WHOLE and FLOAT_SHORT. */
enum float_reading float_read(const struct written_float *written, uint64_t *value);

/* Why the other readings are refused. */
const char *float_refusal(enum float_reading reading);

#endif
