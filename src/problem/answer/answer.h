#ifndef PROBLEM_ANSWER_ANSWER_H
#define PROBLEM_ANSWER_ANSWER_H

#include "batch/pipeline.h"
#include "problem/problem.h"

struct syntax problem_syntax(void);

/* Answers a whole input, whose numbers are separated by any whitespace. */
bool problem_evaluate(const struct problem *problem, struct evaluation *evaluation,
                      struct cursor *cursor, grundy_error *error);

/*
 * `check` ignores case and spacing, unless a problem has texts that differ in nothing else. This
 * turns on `exact` and `exact_spaces` where it has.
 */
bool tell_similar_texts_apart(const struct problem *problem, struct settings *settings,
                              grundy_error *error);

#endif
