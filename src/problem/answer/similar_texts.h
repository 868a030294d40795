/* `check` ignores case and spacing, unless a problem has texts that differ in nothing else. */
#ifndef PROBLEM_ANSWER_SIMILAR_TEXTS_H
#define PROBLEM_ANSWER_SIMILAR_TEXTS_H

#include "problem/problem.h"

/* Turns on `exact` and `exact_spaces` where the problem needs them. */
bool tell_similar_texts_apart(const struct problem *problem, struct settings *settings,
                              grundy_error *error);

#endif
