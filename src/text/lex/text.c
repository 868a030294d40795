/* The steps within text that is only skipped: comments, titles, and cells that are not chosen. */
#include "base/strings/quote.h"
#include "text/lex/steps.h"

/* Spreadsheets in other languages have other names for errors, but all in capitals. */
static bool is_error_cell_in_row(const char *start)
{
    size_t nbytes = strcspn(start, " \t,;abcdefghijklmnopqrstuvwxyz");
    return nbytes >= 2 && !strchr("+-\"0123456789", *start) && start[nbytes] &&
           strchr("\t,;", start[nbytes]) && is_digit(start[nbytes + 1]);
}

/* A cell such as #N/A starts like a comment, and would hide its row. `start` follows the #. */
static bool is_error_cell(const char *start)
{
    static const char *const names[] = {"N/A",  "DIV/0!", "VALUE!", "REF!",  "NAME?",
                                        "NUM!", "NULL!",  "SPILL!", "CALC!", "ERROR!"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (!strcmp(start, names[i]))
            return true;
    return is_error_cell_in_row(start);
}

enum token_kind begin_comment(struct lexer *lexer, enum lexer_state state)
{
    memset(lexer->comment, 0, sizeof lexer->comment);
    lexer->comment_column = column_of(lexer);
    lexer->last_skipped = 0;
    return move_to(lexer, state);
}

/* Where the first column is text, #7,1,2 could be a row as well. Between blanks, # 7 could not. */
static bool could_be_row(const struct lexer *lexer, uint32_t c)
{
    return has_chosen_columns(lexer) && !columns_have(&lexer->shape.chosen, 0) &&
           lexer->row.cell == 0 && !lexer->row.has_text &&
           (*lexer->comment != ' ' || lexer->separator != ' ') && *lexer->comment &&
           lexer->last_skipped == (uint32_t)lexer->separator && (is_digit((int)c) || c == '"');
}

static enum token_kind in_comment(struct lexer *lexer, uint32_t c, grundy_error *error)
{
    if (could_be_row(lexer, c))
        return refuse_at(lexer, lexer->comment_column,
                         "this could be a comment, or a row whose first cell starts with #; remove "
                         "the comment, or put quotes around the cell",
                         error);
    lexer->last_skipped = c;
    uint64_t index = column_of(lexer) - lexer->comment_column - 1;
    if (index >= COMMENT_START_NBYTES)
        return TOKEN_NONE;
    lexer->comment[index] = lexer->character.bytes[0];
    if (*lexer->comment == ' ' || !is_error_cell(lexer->comment))
        return TOKEN_NONE;
    struct quotation name;
    fail_at(error, (struct place){lexer->line, lexer->comment_column},
            "#%s looks like a spreadsheet's error value; correct that cell, or put a blank after "
            "the # of a comment",
            quote_text(&name, lexer->comment, strcspn(lexer->comment, "\t,;")));
    return TOKEN_ERROR;
}

static bool ends_cell(const struct lexer *lexer, uint32_t c)
{
    return lexer->separator == ' ' ? is_blank(lexer, c)
                                   : separator_of(lexer, c) == lexer->separator;
}

static enum token_kind end_text_cell(struct lexer *lexer)
{
    if (lexer->separator == ' ')
        return move_to(lexer, LEXER_AFTER_CELL);
    lexer->row.cell++;
    return move_to(lexer, LEXER_BEFORE_CELL);
}

static enum token_kind after_quote_in_text(struct lexer *lexer, uint32_t c, grundy_error *error)
{
    if (c == '"') {
        lexer->row.has_text = true;
        return move_to(lexer, LEXER_QUOTED_TEXT);
    }
    if (ends_cell(lexer, c))
        return end_text_cell(lexer);
    if (is_blank(lexer, c))
        return move_to(lexer, LEXER_AFTER_CELL);
    return refuse(lexer, "text after a cell's closing quote; write a quote within a cell as \"\"",
                  error);
}

static enum token_kind at_break(struct lexer *lexer, struct token *token, grundy_error *error)
{
    if (lexer->state == LEXER_QUOTED_TEXT)
        return refuse(lexer, "a quoted cell goes on past its line; keep each row on one line",
                      error);
    if (lexer->state == LEXER_BRACES && lexer->last_skipped != '}')
        return refuse_at(lexer, lexer->comment_column,
                         "a { must be closed by a } at the end of its line", error);
    return end_row(lexer, token, error);
}

static bool ends_undirected(struct row *row, uint32_t c)
{
    if ((c | 0x20) != (uint32_t)UNDIRECTED_END[row->nmatched])
        row->nmatched = 0;
    row->nmatched += (c | 0x20) == (uint32_t)UNDIRECTED_END[row->nmatched];
    return !UNDIRECTED_END[row->nmatched];
}

enum token_kind step_in_text(struct lexer *lexer, uint32_t c, struct token *token,
                             grundy_error *error)
{
    if (!is_text(c))
        return refuse_character(lexer, error);
    if (is_break_code(c))
        return at_break(lexer, token, error);
    if (lexer->shape.may_be_undirected && lexer->state >= LEXER_TEXT &&
        ends_undirected(&lexer->row, c))
        return refuse_at(lexer, 1,
                         "an undirected edge; remove that column if a token moves only from the "
                         "source to the target, and else list each edge both ways and use --draws",
                         error);
    switch (lexer->state) {
    case LEXER_COMMENT:
        return in_comment(lexer, c, error);
    case LEXER_BRACES:
        lexer->last_skipped = is_blank(lexer, c) ? lexer->last_skipped : c;
        return TOKEN_NONE;
    case LEXER_TEXT:
        return ends_cell(lexer, c) ? end_text_cell(lexer) : TOKEN_NONE;
    case LEXER_QUOTED_TEXT:
        lexer->row.has_text |= c != '"';
        return c == '"' ? move_to(lexer, LEXER_QUOTE_IN_TEXT) : TOKEN_NONE;
    case LEXER_QUOTE_IN_TEXT:
        return after_quote_in_text(lexer, c, error);
    default:
        return TOKEN_NONE;
    }
}
