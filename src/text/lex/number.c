/* The steps within a number: its quotes, its sign, and the parts of a float. */
#include "text/lex/steps.h"

/* The first character of a cell, or the first after its opening quote. */
enum token_kind begin_number(struct lexer *lexer, uint32_t c, grundy_error *error)
{
    struct row *row = &lexer->row;
    if (row->empty_column)
        return refuse_empty_cell(lexer, row->empty_column, error);
    if (lexer->shape.needs_labels && has_chosen_columns(lexer) && !row->has_text)
        return refuse_at(lexer, 1,
                         "a row without a label could be the header of another file; remove it if "
                         "it is, and else give it a label",
                         error);
    bool negative = (c == '-' || c == MINUS_SIGN) && lexer->syntax.signs;
    if (!is_digit((int)c) && c != '+' && !negative)
        return refuse_character(lexer, error);
    lexer->open = (struct token){.kind = TOKEN_NUMBER,
                                 .place = lexer_place(lexer),
                                 .has_sign = !is_digit((int)c),
                                 .negative = negative,
                                 .after_dots = lexer->state == LEXER_TWO_DOTS};
    lexer->large = false;
    lexer->follows_mark = is_digit((int)c) && column_of(lexer) == row->marked_column;
    row->has_number = row->tab_cell_is_filled = true;
    row->has_number_after_tab_gap = row->tab_gap_column;
    if (!is_digit((int)c))
        return move_to(lexer, LEXER_SIGN);
    lexer->open.number = c - '0';
    lexer->open.ndigits = 1;
    return move_to(lexer, LEXER_DIGITS);
}

static enum token_kind refuse_quotes(const struct lexer *lexer, grundy_error *error)
{
    return refuse(lexer,
                  "quotes must close around one whole number; remove what else is in them, such "
                  "as thousands marks",
                  error);
}

static enum token_kind in_quotes(struct lexer *lexer, uint32_t c, grundy_error *error)
{
    if (c == '"')
        return move_to(lexer, LEXER_CLOSED_QUOTE);
    if (is_blank(lexer, c))
        return move_to(lexer, LEXER_IN_QUOTES);
    if (is_digit((int)c) || separator_of(lexer, c) || is_break_code(c))
        return refuse_quotes(lexer, error);
    return refuse_character(lexer, error);
}

static enum token_kind give_number(struct lexer *lexer, enum lexer_state state, struct token *token,
                                   grundy_error *error)
{
    bool may_be_thousands = lexer->follows_mark && lexer->open.ndigits == 3;
    if (may_be_thousands && lexer->row.marked_column == lexer->row.mark_column + 1)
        return refuse_at(lexer, lexer->row.mark_column,
                         "this could be several heaps or a number with thousands commas; use "
                         "--layout lines (all are heaps), or remove the comma",
                         error);
    if (may_be_thousands)
        return refuse_at(lexer, lexer->row.mark_column,
                         "a no-break space, full-width space or full-width comma before three "
                         "digits could mark thousands or separate numbers; remove it, or use a "
                         "plain blank or comma",
                         error);
    *token = lexer->open;
    if (lexer->large)
        token->number += lexer->fold.zero;
    lexer->state = state;
    return TOKEN_NUMBER;
}

static enum token_kind end_number(struct lexer *lexer, uint32_t c, struct token *token,
                                  grundy_error *error)
{
    char separator = separator_of(lexer, c);
    if (separator && !use_separator(lexer, separator, error))
        return TOKEN_ERROR;
    if (!separator && !is_blank(lexer, c) && !is_break_code(c)) {
        if (c == '-' && lexer->syntax.signs)
            return refuse(lexer, "a minus sign inside a number; put a blank before it", error);
        if (c == 'e' || c == 'E')
            return refuse(lexer, "an exponent; write the number out in full", error);
        bool starts_comment = c == '#' && !lexer->syntax.as_scanf;
        if (!starts_comment && !(c == '.' && lexer->syntax.ranges && !lexer->quoted))
            return refuse_character(lexer, error);
    }
    bool may_lead = c == ',' && lexer->shape.has_spaced_commas && lexer->open.ndigits <= 3;
    bool may_mark = (c >= 0x80 || may_lead) && lexer->state == LEXER_DIGITS;
    enum token_kind kind = give_number(lexer, LEXER_AFTER_CELL, token, error);
    if (may_mark) {
        lexer->row.mark_column = column_of(lexer);
        lexer->row.marked_column = column_of(lexer) + lexer->character.nbytes;
    }
    return kind;
}

static enum token_kind after_content(struct lexer *lexer, uint32_t c, struct token *token,
                                     grundy_error *error)
{
    return lexer->quoted ? in_quotes(lexer, c, error) : end_number(lexer, c, token, error);
}

static enum token_kind begin_exponent(struct lexer *lexer)
{
    lexer->written.has_exponent = true;
    return move_to(lexer, LEXER_E);
}

static enum token_kind begin_float(struct lexer *lexer, uint32_t c)
{
    lexer->written = (struct written_float){
        .mantissa = lexer->open.number, .ndigits = lexer->open.ndigits, .overflowed = lexer->large};
    lexer->point_column = column_of(lexer);
    return c == '.' ? move_to(lexer, LEXER_POINT) : begin_exponent(lexer);
}

static enum token_kind end_float(struct lexer *lexer, uint32_t c, struct token *token,
                                 grundy_error *error)
{
    enum float_reading reading = float_read(&lexer->written, &lexer->open.number);
    if (reading != FLOAT_WHOLE)
        return refuse_at(lexer, lexer->point_column, float_refusal(reading), error);
    if (!lexer->shape.is_fixed)
        lexer->row.float_column = lexer->point_column;
    if (lexer->separator == ',' && lexer->row.cell > 0 && !use_separator(lexer, ',', error))
        return TOKEN_ERROR;
    return after_content(lexer, c, token, error);
}

static enum token_kind in_places(struct lexer *lexer, uint32_t c, struct token *token,
                                 grundy_error *error)
{
    if (is_digit((int)c)) {
        float_add_place(&lexer->written, c - '0');
        return move_to(lexer, LEXER_PLACES);
    }
    if (lexer->state == LEXER_PLACES)
        return c == 'e' || c == 'E' ? begin_exponent(lexer) : end_float(lexer, c, token, error);
    if (c == '.' && lexer->syntax.ranges && !lexer->quoted)
        return give_number(lexer, LEXER_ONE_DOT, token, error);
    return refuse_at(lexer, lexer->point_column,
                     "a decimal point with no digits after it; remove it, and the number too if "
                     "it only counts the lines",
                     error);
}

static enum token_kind in_exponent(struct lexer *lexer, uint32_t c, struct token *token,
                                   grundy_error *error)
{
    if (is_digit((int)c)) {
        float_add_exponent_digit(&lexer->written, c - '0');
        return move_to(lexer, LEXER_EXPONENT);
    }
    if (lexer->state == LEXER_EXPONENT)
        return end_float(lexer, c, token, error);
    if (lexer->state == LEXER_EXPONENT_SIGN || (c != '+' && c != '-'))
        return refuse_at(lexer, lexer->point_column,
                         "an exponent without digits; write whole numbers in plain digits", error);
    lexer->written.exponent_has_sign = true;
    lexer->written.exponent_is_negative = c == '-';
    return move_to(lexer, LEXER_EXPONENT_SIGN);
}

static enum token_kind after_opening_quote(struct lexer *lexer, uint32_t c, grundy_error *error)
{
    if (is_blank(lexer, c))
        return TOKEN_NONE;
    if (is_break_code(c))
        return refuse_quotes(lexer, error);
    if (c != '"')
        return begin_number(lexer, c, error);
    note_empty_cell(lexer);
    return move_to(lexer, LEXER_AFTER_CELL);
}

enum token_kind step_in_number(struct lexer *lexer, uint32_t c, struct token *token,
                               grundy_error *error)
{
    switch (lexer->state) {
    case LEXER_DIGITS:
        return (c == '.' || c == 'e' || c == 'E') && !lexer->syntax.as_scanf
                   ? begin_float(lexer, c)
                   : after_content(lexer, c, token, error);
    case LEXER_EQUALS:
        lexer->quoted = true;
        return c == '"' ? move_to(lexer, LEXER_OPENED_QUOTE)
                        : refuse_at(lexer, column_of(lexer) - 1,
                                    "'=' among the numbers; save values, not formulas", error);
    case LEXER_OPENED_QUOTE:
        return after_opening_quote(lexer, c, error);
    case LEXER_SIGN:
        return refuse_at(lexer, lexer->open.place.column,
                         "a sign without digits; put the number directly after it", error);
    case LEXER_POINT:
    case LEXER_PLACES:
        return in_places(lexer, c, token, error);
    case LEXER_IN_QUOTES:
        return in_quotes(lexer, c, error);
    case LEXER_CLOSED_QUOTE:
        return end_number(lexer, c, token, error);
    default:
        return in_exponent(lexer, c, token, error);
    }
}
