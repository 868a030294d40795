/* Bytes to characters, and the steps between cells. */
#include <inttypes.h>

#include "kernels/kernel.h"
#include "text/lex/steps.h"

void lexer_init(struct lexer *lexer, enum isa isa, struct syntax syntax)
{
    *lexer = (struct lexer){.syntax = syntax,
                            .kernel = kernel_for(isa),
                            .separator = syntax.as_scanf ? ' ' : 0,
                            .line = 1};
}

void lexer_free(struct lexer *lexer)
{
    buffer_free(&lexer->held);
}

void lexer_settle(struct lexer *lexer)
{
    if (!lexer->separator)
        lexer->separator = ' ';
}

/* Between blanks, a cell is counted only when it begins. */
static uint64_t next_cell(const struct lexer *lexer)
{
    return lexer->row.cell + (lexer->state == LEXER_AFTER_CELL && lexer->separator == ' ');
}

static bool skips_next_cell(const struct lexer *lexer)
{
    return has_chosen_columns(lexer) && !columns_have(&lexer->shape.chosen, next_cell(lexer));
}

static enum token_kind at_separator(struct lexer *lexer, char separator, grundy_error *error)
{
    /* A row of empty cells says nothing of the file's separator. */
    if ((lexer->row.has_number || has_chosen_columns(lexer)) &&
        !use_separator(lexer, separator, error))
        return TOKEN_ERROR;
    if (lexer->state == LEXER_BEFORE_CELL)
        note_empty_cell(lexer);
    lexer->row.cell++;
    return move_to(lexer, LEXER_BEFORE_CELL);
}

static enum token_kind begin_cell(struct lexer *lexer, uint32_t c, grundy_error *error)
{
    bool follows_cell = lexer->state == LEXER_AFTER_CELL;
    bool is_skipped = skips_next_cell(lexer);
    enum token_kind kind = TOKEN_NONE;
    lexer->row.cell += follows_cell;
    lexer->quoted = c == '"';
    if (!is_skipped && c == '=' && !lexer->syntax.as_scanf)
        move_to(lexer, LEXER_EQUALS);
    else if (!is_skipped)
        kind = lexer->quoted ? move_to(lexer, LEXER_OPENED_QUOTE) : begin_number(lexer, c, error);
    else if (is_text(c))
        move_to(lexer, lexer->quoted ? LEXER_QUOTED_TEXT : LEXER_TEXT);
    else
        kind = refuse_character(lexer, error);
    lexer->row.has_text |= is_skipped && !lexer->quoted;
    if (kind == TOKEN_ERROR ||
        (follows_cell && (lexer->row.has_number || has_chosen_columns(lexer)) &&
         !use_separator(lexer, ' ', error)))
        return TOKEN_ERROR;
    if (!has_chosen_columns(lexer) || !lexer->shape.ncells || lexer->row.cell < lexer->shape.ncells)
        return TOKEN_NONE;
    fail_at(error, lexer_place(lexer),
            "more than %" PRIu64 " cells in this row, so its columns are in doubt; put quotes "
            "around text that holds a separator, and remove any thousands marks",
            lexer->shape.ncells);
    return TOKEN_ERROR;
}

static bool is_comment_mark(const struct lexer *lexer, uint32_t c)
{
    return c == '#' || (c == '%' && lexer->syntax.percent_comments);
}

static enum token_kind at_comment_mark(struct lexer *lexer, uint32_t c, grundy_error *error)
{
    bool starts_line = lexer->state == LEXER_BEFORE_CELL && lexer->row.cell == 0;
    bool is_in_text = skips_next_cell(lexer) && lexer->separator != ' ';
    if (!starts_line && (is_in_text || lexer->syntax.as_scanf))
        return begin_cell(lexer, c, error);
    bool is_sure = starts_line || (lexer->syntax.tight_comments && lexer->row.has_number);
    return begin_comment(lexer, is_sure && !lexer->syntax.hash_words ? LEXER_COMMENT : LEXER_HASH);
}

static enum token_kind after_hash(struct lexer *lexer, uint32_t c, struct token *token,
                                  grundy_error *error)
{
    if (lexer->syntax.hash_words && c != ' ')
        return refuse_at(lexer, lexer->comment_column,
                         "a word where a number should be; correct the counts, or put a blank "
                         "after the # of a comment",
                         error);
    if (is_break_code(c))
        return end_row(lexer, token, error);
    if (c == ' ')
        return move_to(lexer, LEXER_TITLE);
    return refuse_at(lexer, lexer->comment_column,
                     "this could be a spreadsheet's error value, or a comment after numbers; "
                     "correct that cell, or put a blank after the # of a comment",
                     error);
}

static enum token_kind between_cells(struct lexer *lexer, uint32_t c, struct token *token,
                                     grundy_error *error)
{
    if (is_blank(lexer, c)) {
        if (c == '\t' && lexer->shape.ntabs)
            note_tab(lexer);
        return TOKEN_NONE;
    }
    if (is_break_code(c))
        return end_row(lexer, token, error);
    char separator = separator_of(lexer, c);
    if (separator && (separator == lexer->separator || !skips_next_cell(lexer)))
        return at_separator(lexer, separator, error);
    if (is_comment_mark(lexer, c))
        return at_comment_mark(lexer, c, error);
    if (c == '{' && lexer->syntax.braces && next_cell(lexer) >= 2 &&
        next_cell(lexer) >= lexer->shape.chosen.least_ncells)
        return begin_comment(lexer, LEXER_BRACES);
    if (c == '.' && lexer->state == LEXER_AFTER_CELL && lexer->syntax.ranges)
        return move_to(lexer, LEXER_ONE_DOT);
    return begin_cell(lexer, c, error);
}

static enum token_kind in_dots(struct lexer *lexer, uint32_t c, grundy_error *error)
{
    if (lexer->state == LEXER_ONE_DOT && c == '.')
        return move_to(lexer, LEXER_TWO_DOTS);
    if (lexer->state == LEXER_TWO_DOTS && is_digit((int)c))
        return begin_number(lexer, c, error);
    return refuse(lexer, "a fraction or a broken range; write whole numbers, and ranges like 1..3",
                  error);
}

static enum token_kind step(struct lexer *lexer, uint32_t c, struct token *token,
                            grundy_error *error)
{
    if (lexer->state >= LEXER_COMMENT)
        return step_in_text(lexer, c, token, error);
    if (lexer->state >= LEXER_EQUALS) {
        enum token_kind kind = step_in_number(lexer, c, token, error);
        if (kind != TOKEN_NUMBER || !lexer->shape.chosen.reorders || !has_chosen_columns(lexer))
            return kind;
        if (!hold_number(lexer, token, error))
            return TOKEN_ERROR;
    }
    if (lexer->state <= LEXER_AFTER_CELL)
        return between_cells(lexer, c, token, error);
    return lexer->state == LEXER_HASH ? after_hash(lexer, c, token, error)
                                      : in_dots(lexer, c, error);
}

/* Reads on in a number. Stops early, before the digit that would take it to 2^64. */
static enum token_kind read_digits(struct lexer *lexer, const char **at, const char *end,
                                   struct token *token)
{
    const char *next = *at;
    uint64_t number = lexer->open.number;
    enum token_kind kind = TOKEN_NONE;
    if (lexer->large) {
        number = remainder_by(lexer->fold.modulus, number);
        next = kernel_fold_run(lexer->kernel, &lexer->fold, &number, next, end);
        while (lexer->kept_digits && next < end && is_digit(*next))
            next++;
        if (lexer->kept_digits && !buffer_append(lexer->kept_digits, *at, (size_t)(next - *at)))
            lexer->kept_digits = NULL;
    }
    for (uint64_t longer = 0; next < end && is_digit(*next); next++, number = longer) {
        if (__builtin_mul_overflow(number, 10, &longer) ||
            __builtin_add_overflow(longer, *next - '0', &longer)) {
            lexer->large = true;
            token->place = lexer->open.place;
            kind = TOKEN_LARGE;
            break;
        }
    }
    lexer->state = LEXER_DIGITS;
    lexer->open.number = number;
    lexer->open.ndigits += (size_t)(next - *at);
    lexer->offset += (size_t)(next - *at);
    *at = next;
    return kind;
}

/* Gives a whole character to `step`, and keeps count of lines and columns. */
static enum token_kind read_character(struct lexer *lexer, struct token *token, grundy_error *error)
{
    uint32_t c = lexer->character.code;
    bool is_mark = c == BYTE_ORDER_MARK && lexer->offset == 0;
    bool second_of_pair = c == '\n' && lexer->after_return;
    enum token_kind kind = TOKEN_NONE;
    if (c == END_OF_FILE_MARK)
        lexer->end_mark = lexer_place(lexer);
    else if (!is_mark && !second_of_pair)
        kind = step(lexer, c, token, error);
    if (kind == TOKEN_NUMBER) {
        character_take_back(&lexer->character);
        return kind;
    }
    lexer->offset += lexer->character.nbytes;
    lexer->after_return = c == '\r';
    lexer->line += is_break_code(c) && !second_of_pair;
    if (is_break_code(c) || is_mark)
        lexer->line_offset = lexer->offset;
    return kind;
}

static enum token_kind refuse_bytes(struct place place, grundy_error *error)
{
    fail_character(error, place, &(struct character){.code = NOT_TEXT});
    return TOKEN_ERROR;
}

/* Text that is only skipped is not decoded, so that it may be in any code page. */
static bool is_decoding(const struct lexer *lexer)
{
    if (lexer->state >= LEXER_COMMENT)
        return lexer->state >= LEXER_TEXT && lexer->shape.has_wide_commas;
    return lexer->state > LEXER_AFTER_CELL || !skips_next_cell(lexer) ||
           lexer->shape.has_wide_commas;
}

static bool add_byte(struct lexer *lexer, unsigned char byte)
{
    if (byte < 0x80 || lexer->character.nmissing || is_decoding(lexer))
        return character_add(&lexer->character, byte);
    lexer->character = (struct character){UNDECODED, 1, 0, {(char)byte}};
    return true;
}

enum token_kind lexer_next(struct lexer *lexer, const char **at, const char *end,
                           struct token *token, grundy_error *error)
{
    enum token_kind kind = TOKEN_NONE;
    while (kind == TOKEN_NONE && *at < end) {
        bool in_number = lexer->state == LEXER_DIGITS || lexer->state == LEXER_SIGN;
        if (lexer->end_mark.line) {
            kind = refuse_bytes(lexer->end_mark, error);
        } else if (in_number && is_digit(**at) && !lexer->character.nmissing) {
            kind = read_digits(lexer, at, end, token);
        } else {
            if (add_byte(lexer, (unsigned char)**at))
                kind = read_character(lexer, token, error);
            *at += kind != TOKEN_NUMBER;
        }
    }
    return token->kind = kind;
}

enum token_kind lexer_finish(struct lexer *lexer, struct token *token, grundy_error *error)
{
    if (lexer->character.nmissing)
        return token->kind = refuse_bytes(lexer_place(lexer), error);
    character_add(&lexer->character, '\n');
    enum token_kind kind = step(lexer, '\n', token, error);
    return token->kind = kind == TOKEN_NONE ? TOKEN_END : kind;
}
