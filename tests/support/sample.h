/* Random query files, clean or untidy or with one fault, and what they should give. */
#ifndef TESTS_SAMPLE_H
#define TESTS_SAMPLE_H

#include "oracle.h"

struct sample {
    struct settings settings; /* layout and print mode */
    struct buffer input, answers;
    struct place fault; /* line 0 if the file is valid */
};

void sample_make(struct sample *sample, const struct oracle *oracle, uint64_t seed);
void sample_free(struct sample *sample);

#endif
