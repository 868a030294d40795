#include "text/scan/stream.h"

#include <assert.h>

#include "base/ring.h"

enum {
    THREAD_NBYTES = 1 << 20, /* of a chunk; its numbers should stay in the shared cache */
    MAX_CHUNK_NBYTES = 8 << 20,
    SPAN_OF_WORDS_NBYTES = 8 << 10,
    LEAST_AHEAD_NBYTES = 4 << 10, /* less is lexed as quickly */
};

struct call {
    struct stream stream;
    stream_task *task;
    void *context;
    grundy_error *error;
};

static bool call_task(void *context)
{
    struct call *call = context;
    return call->task(&call->stream, call->context, call->error);
}

bool stream_run(struct cursor *cursor, const struct settings *settings, grundy_record *record,
                stream_task *task, void *context, grundy_error *error)
{
    struct lookahead ahead = {0};
    struct call call = {
        {.lexer = &cursor->lexer, .cursor = cursor, .settings = settings, .ahead = &ahead},
        task,
        context,
        error};
    unsigned threads = machine_threads(settings->threads);
    size_t nbytes = THREAD_NBYTES;
    while (nbytes < MAX_CHUNK_NBYTES && nbytes / THREAD_NBYTES < threads)
        nbytes *= 2;
    if (!settings->chunk_nbytes)
        cursor->reader.chunk_nbytes = nbytes;
    bool succeeded = reader_is_drained(&cursor->reader)
                         ? call_task(&call)
                         : ring_keep_threads(threads, call_task, &call);
    if (record) {
        record->kernel_nbytes += ahead.shortcut_nbytes;
        record->threads = (unsigned)larger(record->threads, ahead.threads);
    }
    lookahead_free(&ahead);
    return succeeded;
}

static size_t index_in_span(const struct stream *stream)
{
    return (size_t)(stream->next - stream->span->numbers);
}

void stream_go_to(struct stream *stream, struct stream_mark mark)
{
    if (stream->has_words) {
        cursor_go_to(stream->cursor, mark.among_words);
        stream->place = mark.place;
        return;
    }
    const uint64_t *end = mark.span->numbers + mark.span->count;
    stream->span = mark.span;
    stream->next = mark.next;
    stream->end = mark.span->has_odd ? mark.next : end;
}

static void enter_span(struct stream *stream, const struct span *span)
{
    stream_go_to(stream, (struct stream_mark){span, .next = span->numbers});
}

static void leave_spans(struct stream *stream, const char *at)
{
    stream->cursor->nread = (size_t)(at - stream->cursor->chunk.bytes);
    stream->span = stream->lexed.span = NULL;
    stream->next = stream->end = NULL;
}

/* False where a branch ends. */
static bool pass_span(struct stream *stream)
{
    if (stream->span != stream->last_span) {
        enter_span(stream, stream->span + 1);
    } else if (stream->cursor) {
        lexer_assign(stream->lexer, &stream->ahead->lexer);
        leave_spans(stream, stream->span->end);
    } else {
        return false;
    }
    return true;
}

/* Spans cannot begin in a number, or in a row whose cells are being put in order. */
static void read_ahead(struct stream *stream)
{
    const struct cursor *cursor = stream->cursor;
    const struct lexer *lexer = stream->lexer;
    size_t nbytes = cursor->chunk.nbytes - cursor->nread;
    if (lexer->offset < stream->read_to || lexer->state > LEXER_AFTER_CELL || lexer->held.nbytes ||
        nbytes < (stream->settings->chunk_nbytes ? 2 * KERNEL_LOOKBEHIND : LEAST_AHEAD_NBYTES))
        return;
    stream->read_to = lexer->offset + nbytes;
    lookahead_read(stream->ahead, lexer, cursor->chunk.bytes + cursor->nread, nbytes,
                   stream->settings);
    if (lookahead_count(stream->ahead) > 0) {
        stream->last_span = lookahead_first(stream->ahead) + lookahead_count(stream->ahead) - 1;
        enter_span(stream, lookahead_first(stream->ahead));
    }
}

size_t stream_refill(struct stream *stream)
{
    if (!stream->span && !stream->has_words)
        read_ahead(stream);
    while (stream->span && index_in_span(stream) == stream->span->count)
        if (!pass_span(stream))
            return 0;
    /* Where cells are put in order, skipping one would lex its row's long numbers with no fold. */
    if (!stream->span || (stream->span->has_odd && stream->span->lexer.shape.chosen.reorders))
        return 0;
    const uint64_t *end = stream->span->numbers + stream->span->count;
    while (stream->end < end && *stream->end < LEAST_STAND_IN)
        stream->end++;
    return (size_t)(stream->end - stream->next);
}

/* Is the lexer in this span, with no number skipped? */
static bool is_lexing(const struct stream *stream)
{
    return stream->lexed.span == stream->span && stream->lexed.count == index_in_span(stream);
}

/* Lexes text that has been read once already, and so has no error. */
static enum token_kind lex_again(struct stream *stream, const char *end, struct token *token)
{
    grundy_error none;
    enum token_kind kind = lexer_next(stream->lexer, &stream->lexed.at, end, token, &none);
    stream->lexed.count += kind == TOKEN_NUMBER;
    stream->place = kind == TOKEN_NUMBER ? token->place : stream->place;
    return kind;
}

/* In plain text, counting digits and line ends is many times faster than lexing them. */
static void skip_plain(struct stream *stream, size_t index)
{
    const char *end = stream->span->end;
    const char *start = stream->lexed.at;
    struct token token;
    while (start < end && !is_digit(*start))
        start++;
    while (stream->lexed.at < start)
        lex_again(stream, start, &token);
    struct plain_extent extent = {0};
    const char *line = start;
    const char *at = start;
    for (size_t count = stream->lexed.count; at < end; at++) {
        if (is_digit(*at) && !is_digit(at[-1])) {
            if (count++ == index)
                break;
            extent.last_line_count++;
        } else if (is_break(*at)) {
            extent.nbreaks += *at == '\r' || at[-1] != '\r';
            extent.last_line_count = 0;
            line = at + 1;
        }
    }
    extent.nbytes = (size_t)(at - start);
    extent.last_line_nbytes = (size_t)(at - line);
    extent.ends_line = extent.last_line_count == 0;
    lexer_skip_plain(stream->lexer, &extent);
    stream->lexed.at = at;
    stream->lexed.count = index;
}

/* Brings the lexer to where this number of the span is its next. */
static void seek(struct stream *stream, size_t index)
{
    const struct span *span = stream->span;
    if (stream->lexed.span != span || stream->lexed.count > index) {
        lexer_assign(stream->lexer, &span->lexer);
        stream->lexed.span = span;
        stream->lexed.at = span->bytes;
        stream->lexed.count = 0;
    }
    if (span->is_plain && stream->lexed.count < index)
        skip_plain(stream, index);
    for (struct token token; stream->lexed.count < index;)
        if (lex_again(stream, span->end, &token) == TOKEN_LARGE)
            fold_set(&stream->lexer->fold, 1);
}

bool stream_next(struct stream *stream, struct token *token, grundy_error *error)
{
    while (stream->span) {
        seek(stream, index_in_span(stream));
        enum token_kind kind = lex_again(stream, stream->span->end, token);
        if (kind == TOKEN_NUMBER)
            stream_go_to(stream, (struct stream_mark){stream->span, .next = stream->next + 1});
        if (kind != TOKEN_NONE)
            return true;
        if (!pass_span(stream)) {
            token->kind = TOKEN_ERROR;
            return fail(error, GRUNDY_BAD_INPUT, "the numbers that were read ahead end here");
        }
    }
    bool has_token = (stream->has_words && cursor_take_plain(stream->cursor, token)) ||
                     cursor_next(stream->cursor, token, error);
    stream->place = token->kind == TOKEN_NUMBER ? token->place : stream->place;
    return has_token;
}

struct place stream_place(struct stream *stream)
{
    struct token token;
    if (!stream->cursor)
        return (struct place){0};
    if (stream->span && index_in_span(stream) > 0 && !is_lexing(stream)) {
        seek(stream, index_in_span(stream) - 1);
        while (!is_lexing(stream))
            if (lex_again(stream, stream->span->end, &token) == TOKEN_LARGE)
                fold_set(&stream->lexer->fold, 1);
    }
    return stream->place;
}

void stream_hand_back(struct stream *stream)
{
    if (!stream->span)
        return;
    seek(stream, index_in_span(stream));
    leave_spans(stream, stream->lexed.at);
}

const struct span *stream_peek_span(struct stream *stream)
{
    if (!stream->span)
        read_ahead(stream);
    if (stream->span && is_lexing(stream) && stream->lexed.at == stream->span->end)
        pass_span(stream);
    return stream->span && stream->lexed.span != stream->span && !stream->span->has_odd
               ? stream->span
               : NULL;
}

void stream_skip_span(struct stream *stream)
{
    pass_span(stream);
}

struct stream stream_branch(const struct stream *stream, struct cursor *spare)
{
    if (stream->has_words) {
        *spare = *stream->cursor;
        spare->is_branch = true;
        assert(!spare->lexer.held.bytes);
    }
    return (struct stream){.next = stream->next,
                           .end = stream->end,
                           .span = stream->span,
                           .last_span = stream->last_span,
                           .lexer = &spare->lexer,
                           .place = stream->place,
                           .cursor = stream->has_words ? spare : NULL,
                           .has_words = stream->has_words};
}

size_t stream_spans_ahead(struct stream *stream)
{
    if (stream->has_words)
        return cursor_can_mark(stream->cursor)
                   ? cursor_unread(stream->cursor).nbytes / SPAN_OF_WORDS_NBYTES
                   : 0;
    stream_ready(stream);
    return stream->span ? (size_t)(stream->last_span - stream->span) + 1 : 0;
}

size_t stream_spans_between(struct stream_mark from, struct stream_mark to)
{
    return from.span ? (size_t)(to.span - from.span)
                     : (to.among_words.nread - from.among_words.nread) / SPAN_OF_WORDS_NBYTES;
}

bool stream_skip(struct stream *stream, uint64_t count)
{
    for (size_t nleft; (nleft = stream->span->count - index_in_span(stream)) < count;) {
        count -= nleft;
        if (!pass_span(stream) || !stream->span)
            return false;
    }
    stream_go_to(stream, (struct stream_mark){stream->span, .next = stream->next + count});
    return true;
}
