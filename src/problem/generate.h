/* Inputs that a problem's validator accepts. */
#ifndef PROBLEM_GENERATE_H
#define PROBLEM_GENERATE_H

#include "output/sink.h"
#include "problem/problem.h"

bool problem_generate(const struct problem *problem, const struct settings *settings,
                      struct sink *sink, grundy_error *error);

/* An input, with the choices that made it. See choices.h. */
struct sample {
    struct buffer text, tape, extents;
};

/* Plays the sample's tape again if asked, and otherwise draws as the settings say. */
bool problem_sample(const struct problem *problem, const struct settings *settings, bool replays,
                    struct sample *sample, grundy_error *error);
void sample_free(struct sample *sample);

#endif
