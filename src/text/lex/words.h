/*
 * For files that have words among their numbers. Only their reader knows which comes next, so it
 * steers the cursor. These go around the lexer, which must stand between two cells, and tell it
 * what they have passed.
 */
#ifndef TEXT_LEX_WORDS_H
#define TEXT_LEX_WORDS_H

#include "text/lex/cursor.h"

static inline bool is_whitespace(char c)
{
    return (c == ' ') | ((unsigned char)(c - '\t') <= '\r' - '\t');
}

static inline bool ends_word(char c)
{
    return is_whitespace(c) || c == END_OF_FILE_MARK;
}

/* Passes a byte-order mark, and the first line if it is a header. */
bool cursor_begin_words(struct cursor *cursor, bool has_header, grundy_error *error);

/* Passes whitespace, but only within the chunk. Is the cursor then where a word begins? */
static inline bool cursor_find_word(struct cursor *cursor)
{
    struct lexer *lexer = &cursor->lexer;
    if (lexer->end_mark.line)
        return false;
    for (; cursor->nread < cursor->chunk.nbytes; cursor->nread++) {
        const char c = cursor->chunk.bytes[cursor->nread];
        if (c > ' ' || !is_whitespace(c))
            return c != END_OF_FILE_MARK;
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
    return false;
}

/* Then the cursor is at its end, or has an unread byte that begins a word. */
bool cursor_skip_whitespace(struct cursor *cursor, grundy_error *error);

/* Passes unread bytes of the chunk that belong to a word. */
static inline void cursor_pass_letters(struct cursor *cursor, size_t nbytes)
{
    cursor->nread += nbytes;
    cursor->lexer.offset += nbytes;
    cursor->lexer.after_return = false;
    cursor->lexer.state = LEXER_AFTER_CELL;
}

/* Sets *is_next if these words, and no longer ones, come next. It takes nothing. */
bool cursor_peek_words(struct cursor *cursor, const char *words, bool *is_next,
                       grundy_error *error);

/* A shortcut for cursor_next, which passes line ends. It takes only a short and plain number. */
bool cursor_take_plain(struct cursor *cursor, struct token *token);

/*
 * Passes up to `most` rows of `width` words each, whatever their characters, and returns how many.
 * It may pass none. *last is where the last word begins.
 */
uint64_t cursor_pass_rows(struct cursor *cursor, size_t width, uint64_t most, struct place *last);

/* Where a cursor stands in its chunk, just after a word or a number. */
struct cursor_mark {
    size_t nread;
    uint64_t line, line_offset;
};

static inline bool cursor_can_mark(const struct cursor *cursor)
{
    return cursor->lexer.state == LEXER_AFTER_CELL && !cursor->lexer.end_mark.line &&
           !cursor->lexer.row.empty_column;
}

static inline struct cursor_mark cursor_mark(const struct cursor *cursor)
{
    return (struct cursor_mark){cursor->nread, cursor->lexer.line, cursor->lexer.line_offset};
}

void cursor_go_to(struct cursor *cursor, struct cursor_mark mark);

#endif
