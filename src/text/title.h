/* Titles, headers and comments are skipped, unless skipping one could change an answer. */
#ifndef TEXT_TITLE_H
#define TEXT_TITLE_H

#include "base/error.h"

enum { MAX_TITLES = 5, TITLE_MAX_NBYTES = 1 << 20 };

/* The columns in their right order. Each may have several names, with | between them. */
struct column_names {
    const char *const *names;
    unsigned count;
};

bool title_check(const char *title, struct column_names columns, struct place place,
                 grundy_error *error);

enum { COMMENT_START_NBYTES = 20 };

/* A cell such as #N/A starts like a comment, and would hide its row. `start` follows the #. */
bool comment_check(const char *start, bool at_top, struct place place, grundy_error *error);

#endif
