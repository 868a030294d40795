/* The validator's rows: their columns, and that they are distinct or a tree. */
#ifndef PROBLEM_VALIDATE_ROW_CHECK_H
#define PROBLEM_VALIDATE_ROW_CHECK_H

#include "base/hash_table.h"
#include "problem/run.h"

/* All zeros is ready. It grows with the rows that are read, whatever their count claims. */
struct row_check {
    uint64_t first_line;
    struct hash_table seen; /* rows with their indices, or a tree's vertices with theirs */
    struct buffer key;
    struct buffer links; /* for each vertex, another of its component; or minus the size of that */
    int64_t low, high;   /* of the vertices */
};

step_fn validator_begin_rows, validator_add_row;

void row_check_free(struct row_check *rows);

#endif
