/* `--losing`: the steps of a generator that also plays its games. */
#ifndef PROBLEM_GENERATE_LOSING_H
#define PROBLEM_GENERATE_LOSING_H

#include "problem/run.h"

step_fn losing_put, losing_answer;

#endif
