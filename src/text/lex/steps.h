/*
 * For the lexer's own files. A step looks at one character, and returns TOKEN_NONE after using it
 * up. With TOKEN_NUMBER it has not, and the next step gets the same character.
 */
#ifndef TEXT_LEX_STEPS_H
#define TEXT_LEX_STEPS_H

#include "text/lex/lexer.h"

static inline bool is_break_code(uint32_t c)
{
    return c == '\n' || c == '\r';
}

static inline bool has_chosen_columns(const struct lexer *lexer)
{
    return lexer->shape.chosen.count > 0 && !lexer->shape.after_total;
}

static inline bool is_blank(const struct lexer *lexer, uint32_t c)
{
    if (c < 0x80)
        return c == ' ' || (c == '\t' && lexer->separator != '\t') ||
               (lexer->syntax.any_whitespace && (c == '\v' || c == '\f'));
    return is_wide_space(c) && !lexer->syntax.as_scanf;
}

/* The separator that a character stands for, or 0. Among text, a full-width comma is text. */
static inline char separator_of(const struct lexer *lexer, uint32_t c)
{
    if (c == ',' || c == ';' || (c == '\t' && lexer->separator == '\t'))
        return (char)c;
    bool is_among_text = has_chosen_columns(lexer) && !lexer->shape.has_wide_commas;
    return c == FULL_WIDTH_COMMA && !lexer->syntax.as_scanf && !is_among_text ? ',' : 0;
}

static inline uint64_t column_of(const struct lexer *lexer)
{
    return lexer_place(lexer).column;
}

static inline enum token_kind move_to(struct lexer *lexer, enum lexer_state state)
{
    lexer->state = state;
    return TOKEN_NONE;
}

static inline enum token_kind refuse_at(const struct lexer *lexer, uint64_t column,
                                        const char *message, grundy_error *error)
{
    fail_at(error, (struct place){lexer->line, column}, "%s", message);
    return TOKEN_ERROR;
}

static inline enum token_kind refuse(const struct lexer *lexer, const char *message,
                                     grundy_error *error)
{
    return refuse_at(lexer, column_of(lexer), message, error);
}

static inline enum token_kind refuse_character(const struct lexer *lexer, grundy_error *error)
{
    fail_character(error, lexer_place(lexer), &lexer->character);
    return TOKEN_ERROR;
}

/* row.c */
bool use_separator(struct lexer *lexer, char separator, grundy_error *error);
void note_empty_cell(struct lexer *lexer);
void note_tab(struct lexer *lexer);
enum token_kind refuse_empty_cell(const struct lexer *lexer, uint64_t column, grundy_error *error);
bool hold_number(struct lexer *lexer, const struct token *token, grundy_error *error);
enum token_kind end_row(struct lexer *lexer, struct token *token, grundy_error *error);

/* number.c */
enum token_kind begin_number(struct lexer *lexer, uint32_t c, grundy_error *error);
enum token_kind step_in_number(struct lexer *lexer, uint32_t c, struct token *token,
                               grundy_error *error);

/* text.c */
enum token_kind begin_comment(struct lexer *lexer, enum lexer_state state);
enum token_kind step_in_text(struct lexer *lexer, uint32_t c, struct token *token,
                             grundy_error *error);

#endif
