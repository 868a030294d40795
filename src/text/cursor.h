/* Reads an input token by token, on one thread. The pipeline can take over at any point. */
#ifndef TEXT_CURSOR_H
#define TEXT_CURSOR_H

#include "text/lexer.h"
#include "text/reader.h"

struct cursor {
    struct reader reader;
    struct lexer lexer;
    grundy_observer observer;
    struct chunk chunk;
    size_t nread; /* of the chunk */
    bool at_end, titles_noted;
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

/* Gets the next chunk if this one is used up. */
bool cursor_fill(struct cursor *cursor, grundy_error *error);

/* Any token but TOKEN_NONE. False for TOKEN_ERROR. */
bool cursor_next(struct cursor *cursor, struct token *token, grundy_error *error);

/* The same for rules, where numbers must be exact: TOKEN_LARGE is an error. */
bool cursor_next_exact(struct cursor *cursor, struct token *token, grundy_error *error);

void cursor_report_progress(const struct cursor *cursor);

#endif
