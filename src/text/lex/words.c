#include "text/lex/words.h"

#include "text/read/signature.h"

enum { GLANCE_NBYTES = 16, PLAIN_DIGITS = 18 };

/* Letters may be a word, even if some format begins with them. */
static bool is_printable(struct text text)
{
    for (size_t i = 0; i < text.nbytes; i++)
        if (text.bytes[i] < ' ' || text.bytes[i] > '~')
            return false;
    return true;
}

bool cursor_begin_words(struct cursor *cursor, bool has_header, grundy_error *error)
{
    struct text start;
    if (!cursor_peek_line(cursor, 0, GLANCE_NBYTES, &start, error) ||
        !(is_printable(start) || signature_check(start, error)) ||
        (text_starts_with(start, UTF8_MARK) && !cursor_skip(cursor, strlen(UTF8_MARK), error)))
        return false;
    if (has_header)
        lexer_skip_title(&cursor->lexer);
    return !has_header || cursor_skip_line(cursor, error);
}

/* Only within the chunk. */
static inline void pass_whitespace(struct cursor *cursor)
{
    struct lexer *lexer = &cursor->lexer;
    for (; cursor->nread < cursor->chunk.nbytes; cursor->nread++) {
        const char c = cursor->chunk.bytes[cursor->nread];
        if (!is_whitespace(c))
            break;
        lexer->offset++;
        if (is_break(c)) {
            lexer->line += c == '\r' || !lexer->after_return;
            lexer->line_offset = lexer->offset;
            lexer->state = LEXER_BEFORE_CELL;
            /* Between blanks, no more than this is known of a row. */
            lexer->row.cell = lexer->row.empty_column = 0;
            lexer->row.has_number = false;
        }
        lexer->after_return = c == '\r';
    }
}

bool cursor_skip_whitespace(struct cursor *cursor, grundy_error *error)
{
    for (;;) {
        if (!cursor->lexer.end_mark.line)
            pass_whitespace(cursor);
        if (cursor->nread == cursor->chunk.nbytes) {
            if (!cursor_fill(cursor, error) || cursor->at_end)
                return cursor->at_end;
        } else if (!cursor->lexer.end_mark.line &&
                   cursor->chunk.bytes[cursor->nread] != END_OF_FILE_MARK) {
            return true;
        } else if (!cursor_skip(cursor, 1, error)) {
            return false;
        }
    }
}

/* The byte that lies so far ahead. The input's end and every gap between words are a blank. */
static bool peek_byte(struct cursor *cursor, size_t offset, char *byte, bool *is_past_end,
                      grundy_error *error)
{
    struct text line;
    if (!cursor_peek_line(cursor, offset, 0, &line, error))
        return false;
    *is_past_end = !line.bytes;
    *byte = (char)(!line.bytes || line.nbytes == 0 || ends_word(*line.bytes) ? ' ' : *line.bytes);
    return true;
}

bool cursor_peek_words(struct cursor *cursor, const char *words, bool *is_next, grundy_error *error)
{
    bool is_past_end = false;
    char byte = ' ';
    for (size_t offset = 0; *words && !is_past_end && offset < PEEK_NBYTES; offset++) {
        const bool is_in_gap = byte == ' ';
        if (!peek_byte(cursor, offset, &byte, &is_past_end, error))
            return false;
        if (byte == *words)
            words++;
        else if (!is_in_gap || byte != ' ')
            break;
    }
    *is_next = !*words;
    return true;
}

bool cursor_take_plain(struct cursor *cursor, struct token *token)
{
    struct lexer *lexer = &cursor->lexer;
    if (lexer->state > LEXER_AFTER_CELL || lexer->end_mark.line || lexer->row.empty_column)
        return false;
    pass_whitespace(cursor);
    const struct text unread = cursor_unread(cursor);
    size_t ndigits = 0;
    uint64_t number = 0;
    for (; ndigits < smaller(unread.nbytes, PLAIN_DIGITS) && is_digit(unread.bytes[ndigits]);
         ndigits++)
        number = 10 * number + (uint64_t)(unread.bytes[ndigits] - '0');
    if (ndigits == 0 || ndigits == unread.nbytes || !is_whitespace(unread.bytes[ndigits]))
        return false;
    *token = (struct token){TOKEN_NUMBER, lexer_place(lexer), number, .ndigits = ndigits};
    lexer->row.has_number = true;
    cursor_pass_letters(cursor, ndigits);
    return true;
}

void cursor_go_to(struct cursor *cursor, struct cursor_mark mark)
{
    struct lexer *lexer = &cursor->lexer;
    cursor_pass_letters(cursor, mark.nread - cursor->nread);
    lexer->line = mark.line;
    lexer->line_offset = mark.line_offset;
    lexer->row = (struct row){0};
    lexer->character = (struct character){0};
    lexer->end_mark = (struct place){0};
}
