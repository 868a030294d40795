#include "text/lexer.h"

#include "base/decimal.h"
#include "kernels/dispatch.h"

/*
 * A step looks at one character. It returns TOKEN_NONE after using it up. With TOKEN_NUMBER it has
 * only seen that the character may follow a number, and the next step gets the same one.
 */

void lexer_init(struct lexer *lexer, enum isa isa, struct syntax syntax)
{
    *lexer = (struct lexer){.syntax = syntax,
                            .kernel = kernel_for(isa),
                            .separator = syntax.blanks_only ? ' ' : 0,
                            .line = 1};
}

void lexer_free(struct lexer *lexer)
{
    buffer_free(&lexer->title);
}

struct place lexer_place(const struct lexer *lexer)
{
    return (struct place){lexer->line, lexer->offset - lexer->line_offset + 1};
}

void lexer_settle(struct lexer *lexer)
{
    if (!lexer->separator)
        lexer->separator = ' ';
}

static bool is_break(uint32_t c)
{
    return c == '\n' || c == '\r';
}

static bool is_separator(uint32_t c)
{
    return c == ',' || c == ';';
}

static bool is_blank(const struct lexer *lexer, uint32_t c)
{
    return c == ' ' || c == '\t' || (lexer->syntax.any_whitespace && (c == '\v' || c == '\f'));
}

static bool starts_comment(const struct lexer *lexer, uint32_t c)
{
    return c == '#' && (lexer->syntax.late_comments || !lexer->line_has_number);
}

static enum token_kind refuse(struct place place, const char *message, grundy_error *error)
{
    fail_at(error, place, "%s", message);
    return TOKEN_ERROR;
}

static enum token_kind refuse_character(const struct lexer *lexer, grundy_error *error)
{
    fail_character(error, lexer_place(lexer), &lexer->character);
    return TOKEN_ERROR;
}

static enum token_kind refuse_empty_cell(struct place place, grundy_error *error)
{
    return refuse(place,
                  "an empty cell; fill it in, or remove its separator if it only pads a short row",
                  error);
}

static enum token_kind move_to(struct lexer *lexer, enum lexer_state state)
{
    lexer->state = state;
    return TOKEN_NONE;
}

static const char *separator_name(char separator)
{
    return separator == ' ' ? "blanks" : separator == ',' ? "commas" : "semicolons";
}

static bool use_separator(struct lexer *lexer, char separator, grundy_error *error)
{
    if (!lexer->separator)
        lexer->separator = separator;
    if (lexer->separator == separator)
        return true;
    if (lexer->syntax.blanks_only)
        return fail_at(error, lexer_place(lexer),
                       "'%c' among the numbers; this format has only whitespace between them",
                       separator);
    return fail_at(error, lexer_place(lexer),
                   "mixed separators: %s here, but the file began with %s; use one kind, and no "
                   "thousands marks or decimal commas",
                   separator_name(separator), separator_name(lexer->separator));
}

static enum token_kind end_line(struct lexer *lexer, struct token *token)
{
    bool had_number = lexer->line_has_number;
    token->place = lexer_place(lexer);
    lexer->state = LEXER_LINE_START;
    lexer->line_has_number = false;
    lexer->empty_cell.line = 0;
    return had_number ? TOKEN_LINE_END : TOKEN_NONE;
}

static enum token_kind in_title(struct lexer *lexer, uint32_t c, struct token *token,
                                grundy_error *error)
{
    struct place start = {lexer->line, 1};
    if (!is_text(c))
        return refuse_character(lexer, error);
    if (lexer->title.nbytes >= TITLE_MAX_NBYTES && !is_break(c))
        return refuse(start, "a title line of over 1 MiB; remove it, or start it with #", error);
    if (!buffer_append(&lexer->title, is_break(c) ? "" : lexer->character.bytes,
                       lexer->character.nbytes)) {
        fail_memory(error);
        return TOKEN_ERROR;
    }
    if (!is_break(c))
        return move_to(lexer, LEXER_TITLE);
    if (!title_check(lexer->title.bytes, lexer->syntax.columns, start, error))
        return TOKEN_ERROR;
    lexer->ntitles++;
    buffer_free(&lexer->title);
    return end_line(lexer, token);
}

static enum token_kind begin_comment(struct lexer *lexer)
{
    memset(lexer->comment, 0, sizeof lexer->comment);
    lexer->comment_place = lexer_place(lexer);
    return move_to(lexer, LEXER_COMMENT);
}

static enum token_kind in_comment(struct lexer *lexer, uint32_t c, struct token *token,
                                  grundy_error *error)
{
    if (!is_text(c))
        return refuse_character(lexer, error);
    if (is_break(c))
        return end_line(lexer, token);
    uint64_t index = lexer_place(lexer).column - lexer->comment_place.column - 1;
    if (index + lexer->character.nbytes > COMMENT_START_NBYTES)
        return TOKEN_NONE;
    memcpy(lexer->comment + index, lexer->character.bytes, lexer->character.nbytes);
    return comment_check(lexer->comment, !lexer->file_has_number, lexer->comment_place, error)
               ? TOKEN_NONE
               : TOKEN_ERROR;
}

/* The first character of a cell, or the first after its opening quote. */
static enum token_kind begin_content(struct lexer *lexer, uint32_t c, struct token *token,
                                     grundy_error *error)
{
    if (lexer->empty_cell.line)
        return refuse_empty_cell(lexer->empty_cell, error);
    if (is_letter(c) && !lexer->file_has_number) {
        if (lexer->ntitles == MAX_TITLES)
            return refuse(lexer_place(lexer), "more than five title lines; start the others with #",
                          error);
        return in_title(lexer, c, token, error);
    }
    bool negative = (c == '-' || c == MINUS_SIGN) && lexer->syntax.signs;
    if (!is_digit((int)c) && c != '+' && !negative)
        return refuse_character(lexer, error);
    lexer->open = (struct token){.place = lexer_place(lexer),
                                 .negative = negative,
                                 .after_dots = lexer->state == LEXER_TWO_DOTS};
    lexer->large = false;
    lexer->line_has_number = lexer->file_has_number = true;
    if (!is_digit((int)c))
        return move_to(lexer, LEXER_SIGN);
    lexer->open.number = c - '0';
    lexer->open.ndigits = 1;
    return move_to(lexer, LEXER_DIGITS);
}

/* Empty cells are fine in a row that has nothing else. */
static enum token_kind empty_cell(struct lexer *lexer, grundy_error *error)
{
    if (lexer->line_has_number)
        return refuse_empty_cell(lexer_place(lexer), error);
    if (!lexer->empty_cell.line)
        lexer->empty_cell = lexer_place(lexer);
    return move_to(lexer, LEXER_LINE_START);
}

static enum token_kind between_cells(struct lexer *lexer, uint32_t c, struct token *token,
                                     grundy_error *error)
{
    bool after_number = lexer->state == LEXER_AFTER_NUMBER;
    if (is_blank(lexer, c))
        return TOKEN_NONE;
    if (is_break(c))
        return end_line(lexer, token);
    if (starts_comment(lexer, c) && !lexer->empty_cell.line)
        return begin_comment(lexer);
    if (c == '.' && after_number && lexer->syntax.ranges)
        return move_to(lexer, LEXER_ONE_DOT);
    if (is_separator(c) && !after_number)
        return empty_cell(lexer, error);
    if (is_separator(c))
        return use_separator(lexer, (char)c, error) ? move_to(lexer, LEXER_AFTER_SEPARATOR)
                                                    : TOKEN_ERROR;
    lexer->quoted = c == '"';
    enum token_kind kind =
        lexer->quoted ? move_to(lexer, LEXER_OPENED_QUOTE) : begin_content(lexer, c, token, error);
    if (kind != TOKEN_ERROR && after_number && !use_separator(lexer, ' ', error))
        return TOKEN_ERROR;
    return kind;
}

static enum token_kind refuse_quotes(const struct lexer *lexer, grundy_error *error)
{
    return refuse(lexer_place(lexer),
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
    if (is_digit((int)c) || is_separator(c) || is_break(c))
        return refuse_quotes(lexer, error);
    return refuse_character(lexer, error);
}

static enum token_kind end_number(struct lexer *lexer, uint32_t c, struct token *token,
                                  grundy_error *error)
{
    if (c == 'e' || c == 'E')
        return refuse(lexer_place(lexer), "an exponent; write the number out in full", error);
    if (c == '-' && lexer->syntax.signs)
        return refuse(lexer_place(lexer), "a minus sign inside a number; put a blank before it",
                      error);
    if (is_separator(c) && !use_separator(lexer, (char)c, error))
        return TOKEN_ERROR;
    bool starts_range = c == '.' && lexer->syntax.ranges && !lexer->quoted;
    if (!is_separator(c) && !is_blank(lexer, c) && !is_break(c) && !starts_comment(lexer, c) &&
        !starts_range)
        return refuse_character(lexer, error);
    *token = lexer->open;
    if (lexer->large)
        token->number += lexer->fold.zero;
    lexer->state = LEXER_AFTER_NUMBER;
    return TOKEN_NUMBER;
}

static enum token_kind in_dots(struct lexer *lexer, uint32_t c, struct token *token,
                               grundy_error *error)
{
    if (lexer->state == LEXER_ONE_DOT && c == '.')
        return move_to(lexer, LEXER_TWO_DOTS);
    if (lexer->state == LEXER_TWO_DOTS && is_digit((int)c))
        return begin_content(lexer, c, token, error);
    return refuse(lexer_place(lexer),
                  "a fraction or a broken range; write whole numbers, and ranges like 1..3", error);
}

static enum token_kind step(struct lexer *lexer, uint32_t c, struct token *token,
                            grundy_error *error)
{
    switch (lexer->state) {
    case LEXER_OPENED_QUOTE:
        if (is_blank(lexer, c))
            return TOKEN_NONE;
        if (is_break(c))
            return refuse_quotes(lexer, error);
        return c == '"' ? empty_cell(lexer, error) : begin_content(lexer, c, token, error);
    case LEXER_SIGN:
        return refuse(lexer->open.place, "a sign without digits; put the number directly after it",
                      error);
    case LEXER_DIGITS:
        return lexer->quoted ? in_quotes(lexer, c, error) : end_number(lexer, c, token, error);
    case LEXER_IN_QUOTES:
        return in_quotes(lexer, c, error);
    case LEXER_CLOSED_QUOTE:
        return end_number(lexer, c, token, error);
    case LEXER_ONE_DOT:
    case LEXER_TWO_DOTS:
        return in_dots(lexer, c, token, error);
    case LEXER_COMMENT:
        return in_comment(lexer, c, token, error);
    case LEXER_TITLE:
        return in_title(lexer, c, token, error);
    default:
        return between_cells(lexer, c, token, error);
    }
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
    if (kind == TOKEN_NUMBER)
        return kind;
    lexer->offset += lexer->character.nbytes;
    lexer->after_return = c == '\r';
    lexer->line += is_break(c) && !second_of_pair;
    if (is_break(c) || is_mark)
        lexer->line_offset = lexer->offset;
    return kind;
}

static enum token_kind refuse_bytes(struct place place, grundy_error *error)
{
    fail_character(error, place, &(struct character){.code = NOT_TEXT});
    return TOKEN_ERROR;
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
            if (character_add(&lexer->character, (unsigned char)**at))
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
