/* `--losing`: the steps of a generator that also plays its games. */
#ifndef PROBLEM_STEER_H
#define PROBLEM_STEER_H

#include "problem/run.h"

step_fn steer_put, steer_answer;

#endif
