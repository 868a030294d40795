/*
 * Reads rows that no kernel takes, on any thread. The common forms of a cell are read in one go,
 * and every other row goes to a lexer of the thread's own.
 */
#ifndef TEXT_SCAN_ROWS_H
#define TEXT_SCAN_ROWS_H

#include "text/lex/lexer.h"

/* Bytes after the text that must be readable. */
enum { ROWS_SLACK = 32 };

/* --columns may name a cell more than once. */
static inline size_t rows_capacity(size_t nbytes)
{
    return strip_capacity(nbytes) + 64 * MAX_COLUMN_RANGES;
}

static inline const char *skip_to_digit(const char *at, const char *end)
{
    while (at < end && !is_digit(*at))
        at++;
    return at;
}

/* It begins and ends at the start of a line, or else of a cell. */
struct rows_text {
    const char *bytes, *end;
    bool starts_line, ends_line;
};

/*
 * `lexer` is spare, and knows the file's syntax and shape. The strip has
 * rows_capacity() entries. False if the text must go to the file's own lexer, as it must if it has
 * an error.
 */
bool rows_read(struct lexer *lexer, struct rows_text text, const struct fold *fold,
               struct strip *strip);

#endif
