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
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline bool ends_word(char c)
{
    return is_whitespace(c) || c == END_OF_FILE_MARK;
}

/* How many bytes at the start of the text are in the set. */
static inline size_t count_in_set(struct text text, const bool has[256])
{
    const unsigned char *at = (const unsigned char *)text.bytes;
    size_t count = 0;
    while (count + 4 <= text.nbytes &&
           (has[at[count]] & has[at[count + 1]] & has[at[count + 2]] & has[at[count + 3]]))
        count += 4;
    while (count < text.nbytes && has[at[count]])
        count++;
    return count;
}

/* Passes a byte-order mark, and the first line if it is a header. */
bool cursor_begin_words(struct cursor *cursor, bool has_header, grundy_error *error);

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

#endif
