#include "text/lex/cursor.h"

bool cursor_open(struct cursor *cursor, struct source source, const struct settings *settings,
                 struct syntax syntax, grundy_error *error)
{
    *cursor = (struct cursor){.observer = settings->observer};
    lexer_init(&cursor->lexer, settings->isa, syntax);
    return reader_open(&cursor->reader, source, settings, error);
}

bool cursor_close(struct cursor *cursor, bool succeeded, grundy_error *error)
{
    succeeded = reader_check_size(&cursor->reader, error) && succeeded;
    buffer_free(&cursor->joined);
    chunk_free(&cursor->chunk);
    reader_close(&cursor->reader);
    lexer_free(&cursor->lexer);
    return succeeded || error_name_file(error, cursor->reader.source.name);
}

static bool read_stretch(struct cursor *cursor, uint64_t start, uint64_t end, grundy_error *error)
{
    chunk_release(&cursor->chunk);
    cursor->nread = 0;
    cursor->at_end = false;
    return reader_confine(&cursor->reader, start, end, error);
}

bool cursor_confine(struct cursor *cursor, uint64_t start, uint64_t end, grundy_error *error)
{
    lexer_restart(&cursor->lexer, start);
    return read_stretch(cursor, start, end, error);
}

bool cursor_extend(struct cursor *cursor, uint64_t end, grundy_error *error)
{
    return read_stretch(cursor, cursor->reader.end, end, error);
}

bool cursor_report_progress(const struct cursor *cursor, grundy_error *error)
{
    uint64_t end = cursor->reader.end;
    return observer_progress(&cursor->observer, "reading", cursor->lexer.offset,
                             end == UINT64_MAX ? 0 : end) ||
           fail_cancelled(error);
}

static bool fail_branch_end(grundy_error *error)
{
    return fail(error, GRUNDY_BAD_INPUT, "the text that was read ahead ends here");
}

bool cursor_fill(struct cursor *cursor, grundy_error *error)
{
    if (cursor->at_end || cursor->nread < cursor->chunk.nbytes)
        return true;
    if (cursor->is_branch)
        return fail_branch_end(error);
    if (cursor->before_waiting.call && !reader_is_ready(&cursor->reader) &&
        !cursor->before_waiting.call(cursor->before_waiting.context, error))
        return false;
    cursor->nread = 0;
    if (!reader_next(&cursor->reader, &cursor->chunk, error))
        return false;
    cursor->at_end = cursor->chunk.nbytes == 0;
    return cursor_report_progress(cursor, error);
}

/* Appends the next chunk to what is unread. Sets *grew unless the input has ended. */
static bool look_further(struct cursor *cursor, bool *grew, grundy_error *error)
{
    struct buffer *joined = &cursor->joined;
    struct text unread = cursor_unread(cursor);
    if (cursor->is_branch)
        return fail_branch_end(error);
    if (!cursor_is_ahead(cursor) || cursor->nread > 0) {
        joined->nbytes = 0;
        if (!buffer_reserve(joined, unread.nbytes))
            return fail_memory(error);
        memmove(joined->bytes, unread.bytes, unread.nbytes);
        joined->nbytes = unread.nbytes;
    }
    if (!reader_next(&cursor->reader, &cursor->chunk, error))
        return false;
    *grew = cursor->chunk.nbytes > 0;
    if (*grew && !buffer_append(joined, cursor->chunk.bytes, cursor->chunk.nbytes))
        return fail_memory(error);
    cursor->chunk.bytes = joined->bytes;
    cursor->chunk.nbytes = joined->nbytes;
    cursor->nread = 0;
    return true;
}

static size_t find_break(struct text text, size_t from, size_t to)
{
    while (from < smaller(to, text.nbytes) && !is_break(text.bytes[from]))
        from++;
    return from;
}

bool cursor_peek_line(struct cursor *cursor, size_t start, size_t most, struct text *line,
                      grundy_error *error)
{
    if (!cursor_fill(cursor, error))
        return false;
    size_t end = start;
    for (bool grew = !cursor->at_end; grew;) {
        end = find_break(cursor_unread(cursor), end, start + most + 1);
        if (end < cursor_unread(cursor).nbytes || end > start + most ||
            reader_is_drained(&cursor->reader))
            break;
        if (!look_further(cursor, &grew, error))
            return false;
    }
    struct text unread = cursor_unread(cursor);
    *line =
        start < unread.nbytes ? (struct text){unread.bytes + start, end - start} : (struct text){0};
    return true;
}

bool cursor_skip(struct cursor *cursor, size_t nbytes, grundy_error *error)
{
    const char *at = cursor_unread(cursor).bytes;
    struct token token;
    cursor->nread += nbytes;
    return lexer_next(&cursor->lexer, &at, at + nbytes, &token, error) != TOKEN_ERROR;
}

bool cursor_skip_line(struct cursor *cursor, grundy_error *error)
{
    for (bool ended = false; !ended;) {
        if (!cursor_fill(cursor, error))
            return false;
        struct text unread = cursor_unread(cursor);
        size_t end = find_break(unread, 0, SIZE_MAX);
        ended = end < unread.nbytes || cursor->at_end;
        if (!cursor_skip(cursor, smaller(end + 1, unread.nbytes), error))
            return false;
    }
    return true;
}

static enum token_kind next_token(struct cursor *cursor, struct token *token, grundy_error *error)
{
    const struct chunk *chunk = &cursor->chunk;
    do {
        if (!cursor_fill(cursor, error))
            return TOKEN_ERROR;
        if (cursor->at_end)
            return lexer_finish(&cursor->lexer, token, error);
        const char *at = chunk->bytes + cursor->nread;
        lexer_next(&cursor->lexer, &at, chunk->bytes + chunk->nbytes, token, error);
        cursor->nread = (size_t)(at - chunk->bytes);
    } while (token->kind == TOKEN_NONE);
    return token->kind;
}

bool cursor_next(struct cursor *cursor, struct token *token, grundy_error *error)
{
    token->kind = next_token(cursor, token, error);
    return token->kind != TOKEN_ERROR;
}
