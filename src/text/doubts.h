/* Where a head has a second reading: a refusal if it is likely, else a note. */
#ifndef TEXT_DOUBTS_H
#define TEXT_DOUBTS_H

#include "text/head.h"

bool doubts_raise(const struct head *head, const struct cursor *cursor, grundy_error *error);

/* Does the first of several columns count up by one through the first rows? */
bool doubts_column_counts_up(const struct head *head);

#endif
