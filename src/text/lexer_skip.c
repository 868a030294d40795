/* Moves the lexer past text that is read elsewhere: by a kernel, or by another shard. */
#include "text/lexer.h"

static bool is_clean(const struct lexer *lexer)
{
    return !lexer->character.nmissing && !lexer->end_mark.line && !lexer->empty_cell.line;
}

bool lexer_expects_number(const struct lexer *lexer)
{
    return is_clean(lexer) &&
           (lexer->state == LEXER_LINE_START || lexer->state == LEXER_AFTER_SEPARATOR ||
            (lexer->state == LEXER_AFTER_NUMBER && lexer->separator == ' '));
}

void lexer_skip_plain(struct lexer *lexer, const struct plain_extent *extent)
{
    lexer->offset += extent->nbytes;
    lexer->line += extent->nbreaks;
    if (extent->nbreaks)
        lexer->line_offset = lexer->offset - extent->last_line_nbytes;
    lexer->line_has_number = !extent->ends_line;
    lexer->after_return = false;
    /* A digit comes next, for which the states between cells differ only in their checks. */
    lexer->state = extent->ends_line ? LEXER_LINE_START : LEXER_AFTER_SEPARATOR;
}

bool lexer_skip_digits(struct lexer *lexer, uint32_t modulus, uint64_t residue, size_t ndigits)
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
                            .kernel = lexer->kernel,
                            .separator = lexer->separator,
                            .offset = offset,
                            .line = 1,
                            .line_offset = offset,
                            .file_has_number = true};
}
