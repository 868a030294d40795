#include "rules/rule_file.h"

bool rule_file_read(const char *path, const struct rule_format *format,
                    const struct settings *settings, void *rules, grundy_error *error)
{
    /* Rule files are often pipes, and never so large that mapping them would pay. */
    struct settings streaming = *settings;
    streaming.reader = READER_FREAD;
    struct syntax syntax = format->syntax;
    syntax.tight_comments = true;

    struct source source;
    if (!source_open(&source, path, error))
        return false;
    struct cursor cursor;
    struct head head = {0};
    struct head_wishes wishes = {.kind = HEAD_OF_RULES, .pick = format->pick};
    bool succeeded = cursor_open(&cursor, source, &streaming, syntax, error) &&
                     head_read(&head, &cursor, &wishes, error) &&
                     (!format->screen || format->screen(&head, &cursor, error)) &&
                     doubts_raise(&head, &cursor, error) &&
                     format->read(&cursor, &head, rules, error);
    head_free(&head);
    succeeded = cursor_close(&cursor, succeeded, error);
    source_close(&source);
    return succeeded;
}

bool rule_file_line(struct cursor *cursor, struct token *numbers, size_t max_count, size_t *count,
                    const char *too_many, grundy_error *error)
{
    struct token token;
    for (*count = 0; cursor_next_exact(cursor, &token, error); numbers[(*count)++] = token) {
        if (token.kind != TOKEN_NUMBER)
            return true;
        if (*count == max_count)
            return fail_at(error, token.place, "%s", too_many);
    }
    return false;
}
