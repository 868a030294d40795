/* Makes a failing input smaller by changing the choices that made it, so that it stays valid. */
#ifndef PROBLEM_GENERATE_SHRINK_H
#define PROBLEM_GENERATE_SHRINK_H

#include "problem/generate/generate.h"

enum trial { TRIAL_PASSES, TRIAL_FAILS, TRIAL_STOPS /* no more are to be made */ };

struct shrinking {
    const struct problem *problem;
    const struct settings *settings;
    enum trial (*try_input)(void *context, const struct buffer *text);
    void *context;
};

/* Each input that fails becomes the sample. If that has no tape, the settings must draw it. */
void shrink(struct shrinking shrinking, struct drawn_input *sample);

#endif
