/* Inputs that a problem's validator accepts. */
#ifndef PROBLEM_GENERATE_GENERATE_H
#define PROBLEM_GENERATE_GENERATE_H

#include "output/sink.h"
#include "problem/problem.h"

bool problem_generate(const struct problem *problem, const struct settings *settings,
                      struct sink *sink, grundy_error *error);

/* An input, with the choices that made it. See choices.h. */
struct drawn_input {
    struct buffer text, tape, extents;
};

/* Plays the sample's tape again if asked, and otherwise draws as the settings say. */
bool problem_sample(const struct problem *problem, const struct settings *settings, bool replays,
                    struct drawn_input *sample, grundy_error *error);
void drawn_input_free(struct drawn_input *sample);

#endif
