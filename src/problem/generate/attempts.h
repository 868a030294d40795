/*
 * A draw that breaks a limit is drawn again: first its line, then its case, and then the whole
 * file. Each of these is an attempt, which can go back to how things stood when it began.
 */
#ifndef PROBLEM_GENERATE_ATTEMPTS_H
#define PROBLEM_GENERATE_ATTEMPTS_H

#include "problem/generate/generator.h"

enum { MAX_ATTEMPT_DEPTH = MAX_BLOCK_DEPTH + 2 };

struct snapshot {
    struct value *values;
    int128 *sums;
    size_t text_nbytes, extents_nbytes, at;
    uint64_t nput, nanswers, nflushes, nattempts;
};

/* Some statements of one block. */
struct attempt {
    const struct statement *first, *end;
    uint64_t first_line, last_line;
    const struct statement *until; /* whose closing numbers they may not begin with, or NULL */
    bool owns_position;
};

bool attempt_once(struct generator *generator, struct attempt attempt);
bool make_attempts(struct generator *generator, struct attempt attempt);

/* Writes the text, which can then no longer be drawn again. */
bool generator_flush(struct generator *generator);

#endif
