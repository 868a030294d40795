#ifndef PROBLEM_PLAN_HIGH_BITS_H
#define PROBLEM_PLAN_HIGH_BITS_H

#include "problem/problem.h"

/* Of a file with one won case: has it numbers past 32 bits, and is it won without those bits too?
 */
bool wastes_high_bits(const struct problem *problem, const struct settings *settings,
                      const struct buffer *input);

#endif
