#include "text/cursor.h"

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
    chunk_free(&cursor->chunk);
    reader_close(&cursor->reader);
    lexer_free(&cursor->lexer);
    return succeeded || error_name_file(error, cursor->reader.source.name);
}

bool cursor_confine(struct cursor *cursor, uint64_t start, uint64_t end, grundy_error *error)
{
    chunk_release(&cursor->chunk);
    cursor->nread = 0;
    cursor->at_end = false;
    lexer_restart(&cursor->lexer, start);
    return reader_confine(&cursor->reader, start, end, error);
}

void cursor_report_progress(const struct cursor *cursor)
{
    uint64_t end = cursor->reader.end;
    observer_progress(&cursor->observer, "reading", cursor->lexer.offset,
                      end == UINT64_MAX ? 0 : end);
}

static void note_titles(struct cursor *cursor)
{
    unsigned ntitles = cursor->lexer.ntitles;
    if (ntitles > 0 && !cursor->titles_noted)
        observer_note(&cursor->observer, "%s: skipped %u title or header line%s at the top",
                      cursor->reader.source.name, ntitles, ntitles == 1 ? "" : "s");
    cursor->titles_noted = true;
}

bool cursor_fill(struct cursor *cursor, grundy_error *error)
{
    if (cursor->at_end || cursor->nread < cursor->chunk.nbytes)
        return true;
    if (cursor->before_waiting.call && !reader_is_ready(&cursor->reader) &&
        !cursor->before_waiting.call(cursor->before_waiting.context, error))
        return false;
    cursor->nread = 0;
    if (!reader_next(&cursor->reader, &cursor->chunk, error))
        return false;
    cursor->at_end = cursor->chunk.nbytes == 0;
    cursor_report_progress(cursor);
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
    note_titles(cursor);
    return token->kind != TOKEN_ERROR;
}

bool cursor_next_exact(struct cursor *cursor, struct token *token, grundy_error *error)
{
    return cursor_next(cursor, token, error) &&
           (token->kind != TOKEN_LARGE ||
            fail_at(error, token->place, "this number is too large; here it must be below 2^64"));
}
