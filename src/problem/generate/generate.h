/* Inputs that a problem's validator accepts. */
#ifndef PROBLEM_GENERATE_GENERATE_H
#define PROBLEM_GENERATE_GENERATE_H

#include "output/sink.h"
#include "problem/problem.h"

bool problem_generate(const struct problem *problem, const struct settings *settings,
                      struct sink *sink, grundy_error *error);

/*
 * The same bytes or none: it gives up once it has wasted about `patience` choices, or played many
 * costly games, unless that is 0. *is_unmet tells that it was the draws that failed, and not a game
 * or the memory.
 */
bool problem_try(const struct problem *problem, const struct settings *settings, uint64_t patience,
                 struct sink *sink, bool *is_unmet, grundy_error *error);

/* An input, with the choices that made it. See choices.h. */
struct drawn_input {
    struct buffer text, tape, extents;
};

enum sampling {
    SAMPLE_ANEW,   /* as the settings say */
    SAMPLE_ONWARD, /* the same, but from the sample's tape, as far as that will do */
    SAMPLE_REPLAY  /* only the tape, and with extents */
};

bool problem_sample(const struct problem *problem, const struct settings *settings,
                    enum sampling sampling, struct drawn_input *sample, grundy_error *error);
void drawn_input_free(struct drawn_input *sample);

#endif
