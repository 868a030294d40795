/* Reads an input token by token, on one thread. The pipeline can take over at any point. */
#ifndef TEXT_LEX_CURSOR_H
#define TEXT_LEX_CURSOR_H

#include "text/lex/lexer.h"
#include "text/read/reader.h"

struct cursor {
    struct reader reader;
    struct lexer lexer;
    grundy_watcher observer;
    struct chunk chunk;
    size_t nread;         /* of the chunk */
    struct buffer joined; /* stands in for the chunk, once a look ahead has passed its end */
    bool at_end;
    bool is_branch; /* a copy for another thread, which fails where its chunk ends */
    struct {
        bool (*call)(void *context, grundy_error *error);
        void *context;
    } before_waiting; /* so that whoever sends the input gets the answers so far; or NULL */
};

/* The cursor must be closed even if this fails. */
bool cursor_open(struct cursor *cursor, struct source source, const struct settings *settings,
                 struct syntax syntax, grundy_error *error);

/* Passes on `succeeded`; if that is false, it names the input in the error. */
bool cursor_close(struct cursor *cursor, bool succeeded, grundy_error *error);

/* Goes on with some whole lines of a regular file, and counts them from 1. */
bool cursor_confine(struct cursor *cursor, uint64_t start, uint64_t end, grundy_error *error);

/* Goes on from the end of that stretch to `end`, and counts on. */
bool cursor_extend(struct cursor *cursor, uint64_t end, grundy_error *error);

enum { PEEK_NBYTES = 1 << 20 };

/*
 * Shows the line that begins `start` bytes ahead, without its line end, until the next call. A line
 * of over `most` bytes is cut to one more. Past the end of the input, line->bytes is NULL.
 */
bool cursor_peek_line(struct cursor *cursor, size_t start, size_t most, struct text *line,
                      grundy_error *error);

/* Gives the lexer this many bytes that were peeked at, or the rest of the line. No numbers. */
bool cursor_skip(struct cursor *cursor, size_t nbytes, grundy_error *error);
bool cursor_skip_line(struct cursor *cursor, grundy_error *error);

/* Are bytes left from a look ahead? The pipeline's chunks must come from the reader. */
static inline bool cursor_is_ahead(const struct cursor *cursor)
{
    return cursor->chunk.bytes == cursor->joined.bytes && cursor->nread < cursor->chunk.nbytes;
}

/* What is left of the chunk. */
static inline struct text cursor_unread(const struct cursor *cursor)
{
    return cursor->chunk.nbytes
               ? text_from((struct text){cursor->chunk.bytes, cursor->chunk.nbytes}, cursor->nread)
               : (struct text){"", 0};
}

/* Gets the next chunk if this one is used up. */
bool cursor_fill(struct cursor *cursor, grundy_error *error);

/* Any token but TOKEN_NONE. False for TOKEN_ERROR. */
bool cursor_next(struct cursor *cursor, struct token *token, grundy_error *error);

/* For rules, where numbers must be exact. */
static inline bool refuse_large(const struct token *token, grundy_error *error)
{
    return token->kind != TOKEN_LARGE ||
           fail_at(error, token->place, "this number is too large; here it must be below 2^64");
}

/* Fails if the work is cancelled. */
bool cursor_report_progress(const struct cursor *cursor, grundy_error *error);

#endif
