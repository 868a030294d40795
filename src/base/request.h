/* Options that say what to make or show, rather than how to play. */
#ifndef BASE_REQUEST_H
#define BASE_REQUEST_H

#include "base/decimal.h"

enum { BILLION = 1000000000 };
enum fill { FILL_RANDOM, FILL_MIN, FILL_MAX, FILL_EDGES };
enum format { FORMAT_TEXT, FORMAT_CSV, FORMAT_DOT, FORMAT_PNG, FORMAT_SVG };

/* An option that may be left out. A single number is a range of one. */
struct choice {
    bool given;
    struct range range;
};

struct gen_request {
    struct choice queries, size_nbytes, values, digits, heaps, losing_ppb, seed;
    struct choice cases, set_size, amounts, vertices, edges; /* for the judges' formats */
    struct choice fill, scale;                               /* for problems */
    bool crlf;
};

static inline struct range chosen(struct choice choice, uint64_t low, uint64_t high)
{
    return choice.given ? choice.range : (struct range){low, high};
}

static inline uint64_t chosen_number(struct choice choice, uint64_t otherwise)
{
    return chosen(choice, otherwise, otherwise).low;
}

#endif
