/* A proof that play ends: a measure that is less for each component that a move leaves. */
#ifndef GAMES_RULES_FORMULA_MEASURE_H
#define GAMES_RULES_FORMULA_MEASURE_H

#include "games/rules/formula/lines.h"

enum { MAX_SUMS = GRUNDY_MAX_COUNTERS + 2 };

/* The largest counter; or else weighted sums of the counters, compared in dictionary order. */
struct measure {
    bool is_largest;
    unsigned nsums;
    uint32_t weights[MAX_SUMS][GRUNDY_MAX_COUNTERS];
};

/* GRUNDY_OUT_OF_REACH if it finds none. */
bool measure_find(const struct lines *lines, struct measure *measure);

#endif
