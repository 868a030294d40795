/* Refuses a head that has a second reading, and notes what is skipped of one that has not. */
#ifndef TEXT_HEAD_TITLES_H
#define TEXT_HEAD_TITLES_H

#include "text/head/head.h"

bool titles_check(const struct head *head, const struct cursor *cursor, grundy_error *error);

#endif
