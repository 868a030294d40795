/*
 * Reads a source on one thread, and shows as much of what comes next as the caller asks for, in one
 * piece. It waits for all of that, so input that may pause is read in chunks instead.
 */
#ifndef TEXT_READ_BUFFERED_H
#define TEXT_READ_BUFFERED_H

#include "base/strings/utf8.h"
#include "text/read/reader.h"

enum { BUFFERED_NZEROS = 256 };

struct buffered {
    const char *at, *end; /* what is unread; BUFFERED_NZEROS zeros follow */
    uint64_t end_offset;
    bool is_drained; /* nothing comes after `end` */
    int errnum;      /* if that is because of an error */
    struct source source;
    struct buffer store;   /* for the caller to free */
    uint64_t origin, size; /* in a regular file or in memory, once measured; else 0 */
    bool is_view;
};

struct buffered buffered_of(struct source source);

/* Finds the size, without which there can be no view and no seeking. */
void buffered_measure(struct buffered *input);

/* Reads the same bytes up to `end`, on any thread, and leaves the source as it is. */
struct buffered buffered_view(const struct buffered *input, uint64_t end);

void buffered_seek(struct buffered *input, uint64_t offset);

/* Goes to just after the next such byte, or else to the end. */
void buffered_pass(struct buffered *input, char byte);

/* Adds at least `nbytes`, unless the source ends sooner. What is unread may move. */
void buffered_read_on(struct buffered *input, size_t nbytes);

static inline size_t buffered_nbytes(const struct buffered *input)
{
    return (size_t)(input->end - input->at);
}

/* Shows `nbytes` unless the source ends sooner, and returns how many are shown. */
static inline size_t buffered_show(struct buffered *input, size_t nbytes)
{
    if (buffered_nbytes(input) < nbytes && !input->is_drained)
        buffered_read_on(input, nbytes);
    return buffered_nbytes(input);
}

static inline uint64_t buffered_offset(const struct buffered *input)
{
    return input->end_offset - buffered_nbytes(input);
}

/* For small files. `text` lies in the store, which must be empty. It has no byte-order mark, and a
 * NUL after it. */
bool whole_text_read(struct source source, unsigned max_mebibytes, struct buffer *store,
                     struct text *text, grundy_error *error);

#endif
