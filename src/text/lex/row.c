/* The rules that concern a whole line: its separators, its empty cells and its chosen columns. */
#include <inttypes.h>

#include "text/lex/steps.h"

static const char *separator_name(char separator)
{
    return separator == ' '    ? "blanks"
           : separator == ','  ? "commas"
           : separator == '\t' ? "tabs"
                               : "semicolons";
}

static bool fail_float_among_commas(const struct lexer *lexer, grundy_error *error)
{
    return fail_at(error, (struct place){lexer->line, lexer->row.float_column},
                   "a decimal point or exponent among commas, which could separate cells or mark "
                   "thousands; remove any such marks, or say that they separate with a header that "
                   "has as many cells, or with --columns 1..");
}

bool use_separator(struct lexer *lexer, char separator, grundy_error *error)
{
    if (!lexer->separator)
        lexer->separator = separator;
    if (lexer->separator == separator)
        return separator != ',' || !lexer->row.float_column || lexer->shape.ncells ||
               fail_float_among_commas(lexer, error);
    if (lexer->syntax.as_scanf)
        return fail_at(error, lexer_place(lexer),
                       "'%c' among the numbers; this format has only whitespace between them",
                       separator);
    return fail_at(error, lexer_place(lexer),
                   "mixed separators: %s here, but the file began with %s; use one kind, and no "
                   "thousands marks or decimal commas",
                   separator_name(separator), separator_name(lexer->separator));
}

/* It is padding, unless a number follows. Held cells are judged in the order of the chosen columns.
 */
void note_empty_cell(struct lexer *lexer)
{
    const struct chosen_columns *chosen = &lexer->shape.chosen;
    if (!lexer->row.empty_column && (!has_chosen_columns(lexer) ||
                                     (!chosen->reorders && columns_have(chosen, lexer->row.cell))))
        lexer->row.empty_column = column_of(lexer);
}

void note_tab(struct lexer *lexer)
{
    struct row *row = &lexer->row;
    if (!row->tab_cell_is_filled && !row->tab_gap_column)
        row->tab_gap_column = column_of(lexer);
    row->tab_cell_is_filled = false;
    row->ntabs++;
}

enum token_kind refuse_empty_cell(const struct lexer *lexer, uint64_t column, grundy_error *error)
{
    return refuse_at(lexer, column,
                     "an empty cell before a number; fill it in, or remove its separator", error);
}

static size_t count_held(const struct lexer *lexer)
{
    return lexer->held.nbytes / sizeof(struct token);
}

bool hold_number(struct lexer *lexer, const struct token *token, grundy_error *error)
{
    if (lexer->row.cell >= MAX_REORDERED_CELLS)
        return fail_at(error, token->place,
                       "--columns can change the order of only the first %d cells; list the "
                       "columns in the file's order",
                       MAX_REORDERED_CELLS);
    const struct token empty = {.kind = TOKEN_NONE};
    while (count_held(lexer) <= lexer->row.cell)
        if (!buffer_append(&lexer->held, count_held(lexer) < lexer->row.cell ? &empty : token,
                           sizeof *token))
            return fail_memory(error);
    return true;
}

/* The next held number in the order of the chosen columns, or TOKEN_NONE. */
static enum token_kind release_number(struct lexer *lexer, struct token *token, grundy_error *error)
{
    const struct token *held = (const void *)lexer->held.bytes;
    struct row *row = &lexer->row;
    for (; row->range < lexer->shape.chosen.count; row->range++, row->nreleased = 0) {
        struct range range = lexer->shape.chosen.ranges[row->range];
        for (uint64_t cell;
             (cell = range.low + row->nreleased++) <= smaller(range.high, row->cell);) {
            if (cell >= count_held(lexer) || held[cell].kind == TOKEN_NONE) {
                row->empty_column = column_of(lexer);
            } else if (row->empty_column) {
                return refuse_empty_cell(lexer, held[cell].place.column, error);
            } else {
                *token = held[cell];
                return TOKEN_NUMBER;
            }
        }
    }
    lexer->held.nbytes = 0;
    return TOKEN_NONE;
}

static bool check_chosen_cells(const struct lexer *lexer, grundy_error *error)
{
    uint64_t ncells = lexer->row.cell + 1;
    if (ncells < lexer->shape.chosen.least_ncells && !lexer->shape.may_be_short)
        return fail_at(error, lexer_place(lexer),
                       "this row has %" PRIu64 " cell%s between %s, but column %" PRIu64
                       " is to be read; complete the row, or choose other --columns",
                       ncells, ncells == 1 ? "" : "s", separator_name(lexer->separator),
                       lexer->shape.chosen.least_ncells);
    return lexer->row.has_number ||
           fail_at(error, lexer_place(lexer),
                   "this row has only empty cells in the columns that are read; fill them in, or "
                   "remove the row");
}

static bool check_row(const struct lexer *lexer, grundy_error *error)
{
    const struct row *row = &lexer->row;
    if (row->float_column && lexer->separator == ',' && row->cell > 0 &&
        row->cell + 1 != lexer->shape.ncells)
        return fail_float_among_commas(lexer, error);
    if (row->has_number_after_tab_gap && row->ntabs == lexer->shape.ntabs)
        return refuse_empty_cell(lexer, row->tab_gap_column, error) != TOKEN_ERROR;
    return !has_chosen_columns(lexer) || !(row->has_number || row->has_text) ||
           check_chosen_cells(lexer, error);
}

enum token_kind end_row(struct lexer *lexer, struct token *token, grundy_error *error)
{
    if (!check_row(lexer, error))
        return TOKEN_ERROR;
    enum token_kind kind = lexer->held.nbytes ? release_number(lexer, token, error) : TOKEN_NONE;
    if (kind != TOKEN_NONE)
        return kind;
    bool had_number = lexer->row.has_number;
    token->place = lexer_place(lexer);
    lexer->state = LEXER_BEFORE_CELL;
    lexer->row = (struct row){0};
    lexer->shape.after_total &= !had_number;
    return had_number ? TOKEN_LINE_END : TOKEN_NONE;
}
