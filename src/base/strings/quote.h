/* Makes untrusted text fit to stand in a message. */
#ifndef BASE_STRINGS_QUOTE_H
#define BASE_STRINGS_QUOTE_H

#include <stddef.h>

enum { QUOTED_MAX_NBYTES = 80 };

struct quotation {
    char text[QUOTED_MAX_NBYTES + 1];
};

/*
 * Keeps printable UTF-8, and writes a tab as \t and any other byte as \xNN. Long text is cut
 * between characters, and ends in "...". Returns out->text; the caller adds the quotation marks.
 */
const char *quote_text(struct quotation *out, const char *bytes, size_t nbytes);

#endif
