/* Moves the lexer past text that is read elsewhere: by a kernel, or by another shard. */
#include "text/lex/lexer.h"

static bool is_clean(const struct lexer *lexer)
{
    return !lexer->character.nmissing && !lexer->end_mark.line;
}

bool lexer_expects_number(const struct lexer *lexer)
{
    const struct row *row = &lexer->row;
    bool row_is_in_doubt = row->empty_column || row->tab_gap_column ||
                           (row->float_column && lexer->separator == ',') ||
                           row->marked_column == lexer_place(lexer).column;
    return is_clean(lexer) && !row_is_in_doubt &&
           (lexer->state == LEXER_BEFORE_CELL ||
            (lexer->state == LEXER_AFTER_CELL && lexer->separator == ' '));
}

void lexer_skip_plain(struct lexer *lexer, const struct plain_extent *extent)
{
    struct row *row = &lexer->row;
    lexer->offset += extent->nbytes;
    lexer->line += extent->nbreaks;
    row->cell += lexer->state == LEXER_AFTER_CELL;
    if (extent->nbreaks) {
        lexer->line_offset = lexer->offset - extent->last_line_nbytes;
        *row = (struct row){0};
    }
    row->has_number = !extent->ends_line;
    row->cell += extent->last_line_count;
    row->ntabs += extent->last_line_count;
    row->tab_cell_is_filled = false;
    lexer->after_return = false;
    lexer->state = LEXER_BEFORE_CELL;
}

bool lexer_skip_digits(struct lexer *lexer, uint64_t modulus, uint64_t residue, size_t ndigits)
{
    if (lexer->state != LEXER_DIGITS || !is_clean(lexer) || !lexer->large ||
        lexer->fold.modulus.value != modulus)
        return false;
    uint64_t front = remainder_by(lexer->fold.modulus, lexer->open.number);
    lexer->open.number = fold_join(&lexer->fold, front, residue, ndigits);
    lexer->open.ndigits += ndigits;
    lexer->offset += ndigits;
    return true;
}

void lexer_restart(struct lexer *lexer, uint64_t offset)
{
    lexer_free(lexer);
    *lexer = (struct lexer){.syntax = lexer->syntax,
                            .shape = lexer->shape,
                            .kernel = lexer->kernel,
                            .separator = lexer->separator,
                            .offset = offset,
                            .line = 1,
                            .line_offset = offset};
    lexer->shape.after_total = false;
}
