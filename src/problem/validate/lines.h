/* The validator's `read`. */
#ifndef PROBLEM_VALIDATE_LINES_H
#define PROBLEM_VALIDATE_LINES_H

#include "problem/run.h"

step_fn validator_read;

#endif
