/*
 * The rounds of a loop, or the items of an array, which count as rounds here. A long series is
 * divided into stretches of bytes. A thread guesses where the first round of a stretch begins, and
 * takes its rounds with a validator of its own. That draft counts only if it has met no fault, and
 * begins exactly where the last one ended. All else is left to the file's own validator.
 */
#ifndef PROBLEM_VALIDATE_SERIES_H
#define PROBLEM_VALIDATE_SERIES_H

#include "problem/validate/validator.h"

struct series {
    /* Takes rounds until the series ends, or the offset `end` is reached or passed. */
    bool (*take)(struct validator *validator, struct series *series, uint64_t end);
    const struct statement *loop; /* or else: */
    const struct field *field;
    char gap; /* that each round ends with */
    uint64_t count, most;
    const char *closing; /* under `until`, its line */
    int64_t first;       /* of a `for` */
};

/* How many threads this file can use. */
unsigned series_threads(struct validator *validator);

bool series_take_on_threads(struct validator *validator, struct series *series);

/* Takes all of it. */
static inline bool series_take(struct validator *validator, struct series *series)
{
    return validator->threads > 1 ? series_take_on_threads(validator, series)
                                  : series->take(validator, series, UINT64_MAX);
}

#endif
