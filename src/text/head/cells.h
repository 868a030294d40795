/* A look at the cells of one line of a file's head. Only the lexer reads their numbers. */
#ifndef TEXT_HEAD_CELLS_H
#define TEXT_HEAD_CELLS_H

#include "base/buffer.h"

struct cell {
    struct text text; /* without the blanks or quotes around it */
    bool is_quoted;
};

/* As a separator, this stands for a full-width comma. */
enum { WIDE_SEPARATOR = 0x7f };

/* The cells that are left of a line; `rest.bytes` is NULL after the last. */
struct cells {
    struct text rest;
    char separator; /* ' ' for runs of blanks */
};

/* With a letter, or a byte above 127 that is no part of a number. */
bool text_starts_word(struct text text);

/* Without the :, ~, _ and @ that may lead a name. */
struct text text_after_marks(struct text text);

/* Without the blanks at its start, wide ones too. A tab that is the separator stays. */
struct text text_after_blanks(struct text text, char separator);

bool cells_next(struct cells *cells, struct cell *cell);

/* An empty cell past the end. */
struct cell cells_at(struct cells cells, uint64_t index);

uint64_t cells_count(struct cells cells);

/* Without any empty one. */
uint64_t cells_count_nonempty(struct cells cells);

/* Without the empty ones at the end. */
uint64_t cells_count_filled(struct cells cells);

/* Those that a line has outside quotes, in the order in which they are likely to be meant. */
enum { MAX_SEPARATORS = 3 };
size_t separators_in(struct text line, char separators[MAX_SEPARATORS]);

/* With the likeliest separator. */
struct cells cells_of(struct text line);

/* `names` has | between them. Case does not count. */
bool cell_is_named(struct cell cell, const char *names);

/* In any notation, whole or not. */
bool cell_is_number(struct cell cell);

/* False unless it is plain digits, perhaps followed by a point and zeros. */
bool cell_value(struct cell cell, uint64_t *value);

/* NA, NaN and the like. */
bool cell_is_missing(struct cell cell);

#endif
