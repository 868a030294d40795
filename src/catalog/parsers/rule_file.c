#include "catalog/parsers/rule_file.h"

struct rule_file {
    const struct rule_format *format;
    const struct head *head;
    void *rules;
};

static bool read_rules(struct stream *numbers, void *context, grundy_error *error)
{
    const struct rule_file *file = context;
    return file->format->read(numbers, file->head, file->rules, error);
}

bool rule_file_read(const char *path, const struct rule_format *format,
                    const struct settings *settings, void *rules, grundy_error *error)
{
    /* --reader is about the queries; a rule file may be a pipe whatever they are. */
    struct settings own = *settings;
    own.reader = settings->reader == READER_MMAP ? READER_AUTO : settings->reader;
    struct syntax syntax = format->syntax;
    syntax.tight_comments = true;

    struct source source;
    if (!source_open(&source, path, settings, error))
        return false;
    struct cursor cursor;
    struct head head = {0};
    struct head_wishes wishes = {
        .kind = HEAD_OF_RULES, .is_read_whole = true, .pick = format->pick};
    bool succeeded = cursor_open(&cursor, source, &own, syntax, error) &&
                     head_read(&head, &cursor, &wishes, error) &&
                     (!format->screen || format->screen(&head, &cursor, error)) &&
                     titles_check(&head, &cursor, error) &&
                     stream_run(&cursor, &own, NULL, read_rules,
                                &(struct rule_file){format, &head, rules}, error);
    head_free(&head);
    succeeded = cursor_close(&cursor, succeeded, error);
    source_close(&source);
    return succeeded;
}

bool rule_file_line(struct stream *stream, struct token *numbers, size_t max_count, size_t *count,
                    const char *too_many, grundy_error *error)
{
    struct token token;
    for (*count = 0; stream_next(stream, &token, error) && refuse_large(&token, error);
         numbers[(*count)++] = token) {
        if (token.kind != TOKEN_NUMBER)
            return true;
        if (*count == max_count)
            return fail_at(error, token.place, "%s", too_many);
    }
    return false;
}
