/* A test's answers: grundy's own, or else those of the setter's solution. */
#ifndef PACKAGE_ANSWERS_H
#define PACKAGE_ANSWERS_H

#include "package/parts.h"

enum { QUICK_LOOK_SHIFT = 6 }; /* a 64th of the usual budgets */

struct answerer {
    struct package *package;
    unsigned least_refused_size; /* 0 until a test is out of reach */
    /* Of the last test: */
    struct buffer text;
    grundy_record record;
    bool is_by_solution;
};

/* Refuses a solution that fails `stress`. */
bool stress_solution(struct package *package);

/* An error does not name the test. */
bool answer_test(struct answerer *answerer, struct text input);

#endif
