/* A problem is a file format that brings its own rules, layout and words. */
#ifndef PROBLEM_PROBLEM_H
#define PROBLEM_PROBLEM_H

#include "batch/pipeline.h"

struct gen_request;

struct problem {
    /* Answers a whole file, whose numbers are separated by any whitespace. */
    bool (*evaluate)(const struct problem *problem, struct evaluation *evaluation,
                     struct cursor *cursor, grundy_error *error);
    bool (*generate)(const struct problem *problem, const struct gen_request *request,
                     const struct settings *settings, struct sink *sink, grundy_error *error);
};

#endif
