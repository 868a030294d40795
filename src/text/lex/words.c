#include "text/lex/words.h"

#include <assert.h>

#include "text/read/signature.h"

enum { GLANCE_NBYTES = 16, PLAIN_DIGITS = 18, STRETCH_NBYTES = 4 << 10 };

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

bool cursor_skip_whitespace(struct cursor *cursor, grundy_error *error)
{
    for (;;) {
        if (cursor_find_word(cursor))
            return true;
        if (cursor->nread == cursor->chunk.nbytes) {
            if (!cursor_fill(cursor, error) || cursor->at_end)
                return cursor->at_end;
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
    if (lexer->state > LEXER_AFTER_CELL || lexer->row.empty_column || !cursor_find_word(cursor))
        return false;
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

/* The text up to the end of its last whole word. */
static struct text whole_words(struct text text)
{
    while (text.nbytes > 0 && !is_whitespace(text.bytes[--text.nbytes]))
        continue;
    while (text.nbytes > 0 && is_whitespace(text.bytes[text.nbytes - 1]))
        text.nbytes--;
    return text;
}

/* Of the pairs of neighbouring bytes, those where a word ends, or a line. */
struct ends {
    uint16_t nwords, nlines;
    uint8_t has_mark; /* of the file's end */
};

/* It has no branch, so it is vectorised. */
static struct ends count_ends(struct text text)
{
    struct ends ends = {0};
    for (size_t i = 0; i < text.nbytes; i++) {
        const char c = text.bytes[i];
        const char next = text.bytes[i + 1];
        ends.nwords += (uint8_t)(is_whitespace(c) < is_whitespace(next));
        ends.nlines += (uint8_t)((next == '\r') | ((next == '\n') & (c != '\r')));
        ends.has_mark |= c == END_OF_FILE_MARK;
    }
    return ends;
}

uint64_t cursor_pass_rows(struct cursor *cursor, size_t width, uint64_t most, struct place *last)
{
    struct lexer *lexer = &cursor->lexer;
    assert(width > 0);
    if (!cursor_find_word(cursor))
        return 0;
    /* A word and its gap take two bytes, so this has no more rows than are wanted. */
    struct text text = cursor_unread(cursor);
    text.nbytes =
        smaller(text.nbytes, smaller(STRETCH_NBYTES, saturating_multiply(most, 2 * width)));
    text = whole_words(text);
    const struct ends ends = count_ends(text);
    if (ends.has_mark || ends.nwords < width)
        return 0;
    const struct text counted = text;
    for (size_t i = 0; i < ends.nwords % width; i++)
        text = whole_words(text);
    size_t start = text.nbytes;
    while (start > 0 && !is_whitespace(text.bytes[start - 1]))
        start--;
    lexer->line += ends.nlines - count_ends(text_from(counted, start)).nlines;
    for (size_t i = start; i > 0 && lexer->line_offset <= lexer->offset; i--)
        if (is_break(text.bytes[i - 1]))
            lexer->line_offset = lexer->offset + i;
    cursor_pass_letters(cursor, start);
    *last = lexer_place(lexer);
    cursor_pass_letters(cursor, text.nbytes - start);
    return ends.nwords / width;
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
