/*
 * The stream of numbers: a cursor that reads ahead on all threads, and knows no game. Its numbers
 * can be taken in runs, one by one, or as the very tokens that the cursor would have given. Places
 * are found only when asked for, by lexing a span again.
 */
#ifndef TEXT_SCAN_STREAM_H
#define TEXT_SCAN_STREAM_H

#include "text/lex/words.h"
#include "text/scan/lookahead.h"

/* Where a stream stands among the numbers that have been read ahead. */
struct stream_mark {
    const struct span *span; /* NULL if it is not among them */
    const uint64_t *next;
    struct cursor_mark among_words;
    struct place place; /* there, of the last token */
};

struct stream {
    const uint64_t *next, *end; /* the run: numbers that are ready, and not odd */
    const struct span *span, *last_span;
    struct lexer *lexer; /* that gives the tokens */
    struct {
        const struct span *span;
        const char *at;
        size_t count; /* of the span's numbers that the lexer has given */
    } lexed;
    struct place place; /* of the last token */

    struct cursor *cursor; /* NULL in a branch without words */
    bool has_words;        /* so its reader moves the cursor, and only the chunk lies ahead */
    const struct settings *settings;
    struct lookahead *ahead;
    uint64_t read_to; /* the offset up to which reading ahead has been tried */
};

typedef bool stream_task(struct stream *stream, void *context, grundy_error *error);

/* Lets a task read on from the cursor. The record, if there is one, learns how it was read. */
bool stream_run(struct cursor *cursor, const struct settings *settings, grundy_record *record,
                stream_task *task, void *context, grundy_error *error);

/* Leaves the cursor just where the stream stands. The stream may be used again. */
void stream_hand_back(struct stream *stream);

/* Any token but TOKEN_NONE. After TOKEN_LARGE, set the fold of `stream->lexer`. */
bool stream_next(struct stream *stream, struct token *token, grundy_error *error);

/* Makes the run as long as it can without waiting for input. It may stay empty. */
size_t stream_refill(struct stream *stream);

static inline size_t stream_ready(struct stream *stream)
{
    return stream->next != stream->end ? (size_t)(stream->end - stream->next)
                                       : stream_refill(stream);
}

/* Takes numbers that are ready. */
static inline const uint64_t *stream_take_run(struct stream *stream, size_t count)
{
    stream->next += count;
    return stream->next - count;
}

/* The same as stream_next, but it passes line ends, and may leave a number's place as line 0. */
static inline bool stream_take(struct stream *stream, struct token *token, grundy_error *error)
{
    do {
        if (stream_ready(stream)) {
            *token = (struct token){.kind = TOKEN_NUMBER, .number = *stream->next++};
            return true;
        }
    } while (stream_next(stream, token, error) && token->kind == TOKEN_LINE_END);
    return token->kind != TOKEN_ERROR;
}

/* Of the number that has just been taken. */
struct place stream_place(struct stream *stream);

/* For readers to whom lines matter: the span that begins here, if it has no odd number. */
const struct span *stream_peek_span(struct stream *stream);
void stream_skip_span(struct stream *stream);

/*
 * A branch goes through what has been read ahead, on any thread, and fails where that ends. It
 * must not outlive that: the stream may not be read beyond it meanwhile.
 */
struct stream stream_branch(const struct stream *stream, struct cursor *spare);

/* About how many spans' worth lies ahead for a branch. */
size_t stream_spans_ahead(struct stream *stream);

/* The same for what lies between two marks. */
size_t stream_spans_between(struct stream_mark from, struct stream_mark to);

/* For a branch: false if it has too few numbers left. */
bool stream_skip(struct stream *stream, uint64_t count);

static inline struct stream_mark stream_mark(const struct stream *stream)
{
    return (struct stream_mark){
        stream->span, stream->next,
        stream->has_words ? cursor_mark(stream->cursor) : (struct cursor_mark){0}, stream->place};
}

void stream_go_to(struct stream *stream, struct stream_mark mark);

#endif
