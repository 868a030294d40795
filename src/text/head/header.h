/* Does a header show that some column is no part of the positions? Or is the first row a header? */
#ifndef TEXT_HEAD_HEADER_H
#define TEXT_HEAD_HEADER_H

#include "text/head/head.h"

bool header_check(const struct head *head, grundy_error *error);

/* Does the first of several columns count up by one through the first rows? */
bool first_column_counts_up(const struct head *head);

/* They differ in one character or in one number, like a and b, or h9 and h10. */
bool names_are_of_one_family(struct cell a, struct cell b);

/* If so, its first column is one like the next, and holds no label or count. */
bool header_begins_with_family(const struct table *table);

/* Is it surely a header, so that no row may be wider? A comment, or words between blanks, may be
 * prose. */
bool header_bounds_rows(const struct head *head);

#endif
