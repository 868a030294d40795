/*
 * The tests that a problem needs, found from its fields, limits and game. The most valuable come
 * first, so a shorter plan is the start of a longer one. The same settings give the same tests.
 */
#ifndef PROBLEM_PLAN_PLAN_H
#define PROBLEM_PLAN_PLAN_H

#include "problem/problem.h"

enum { DEFAULT_TESTS = 30 };

/* The plan owns it, until the next is asked for. */
struct planned_test {
    const char *purpose; /* a phrase, such as "the largest case: a loss" */
    const char *options; /* of `gen`, but for --subtask, between blanks. None needs quotes. */
    struct gen_request request;
    struct text text; /* what `gen` makes of these options */
};

struct plan;

/* Of the options for `gen`, it takes --seed, --scale and --subtask. NULL after an error. */
struct plan *plan_open(const struct problem *problem, const struct settings *settings,
                       grundy_error *error);
void plan_close(struct plan *plan);

/*
 * No two tests are the same. One that cannot be made gives way to a weaker one, or to the next.
 * Sets *test to NULL once the limits seem to allow no other input. It fails if they allow none.
 */
bool plan_next(struct plan *plan, const struct planned_test **test, grundy_error *error);

#endif
