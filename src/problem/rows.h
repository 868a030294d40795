/* The columns of `read COUNT rows`. These are steps for any walker. */
#ifndef PROBLEM_ROWS_H
#define PROBLEM_ROWS_H

#include "problem/run.h"

bool rows_start(struct run *run, const struct statement *columns);
bool rows_add(struct run *run, const struct statement *row);

/* The part of rows_add for one field. */
bool rows_add_cell(struct run *run, const struct field *field);

/* A tree's range spans those of its two fields, apart from a limit that depends on the row. */
bool rows_vertices(struct run *run, const struct rows_line *tree, int64_t *low, int64_t *high);

#endif
