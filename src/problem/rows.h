/* The columns of `read COUNT rows`. These are steps for any walker. */
#ifndef PROBLEM_ROWS_H
#define PROBLEM_ROWS_H

#include "problem/run.h"

bool rows_start(struct run *run, const struct statement *columns);
bool rows_add(struct run *run, const struct statement *row);

#endif
