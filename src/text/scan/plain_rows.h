/*
 * Untidy rows that the kernels have made plain. They have lost their skipped cells and their
 * points, so what is then read from them must still be held against the file's shape.
 */
#ifndef TEXT_SCAN_PLAIN_ROWS_H
#define TEXT_SCAN_PLAIN_ROWS_H

#include "text/scan/rows.h"

struct plain_rows {
    struct plain_text text; /* in the caller's buffer */
    struct tidy_counts counts;
    const struct row_shape *shape;
    bool must_fill_header;
};

/* `model` knows the file's syntax and shape. False if the rows must be read in another way. */
bool plain_rows_make(struct plain_rows *plain, const struct lexer *model, struct rows_text text,
                     struct buffer *buffer);

/* Would the lexer accept them, if they gave `nlines` lines of `least` to `most` numbers? */
bool plain_rows_fit(const struct plain_rows *plain, uint64_t nlines, uint64_t least, uint64_t most);
bool plain_rows_fit_strip(const struct plain_rows *plain, const struct strip *strip);

#endif
