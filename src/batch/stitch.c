#include "batch/stitch.h"

#include "base/decimal.h"

static bool lex(struct stitcher *stitcher, const char *at, size_t nbytes, grundy_error *error)
{
    struct token token;
    for (const char *end = at + nbytes; at < end;) {
        lexer_next(stitcher->lexer, &at, end, &token, error);
        if (!assembler_take(stitcher->assembler, &token, error))
            return false;
    }
    return true;
}

/* The line on which the piece's tail begins. Only a comparer is worth this walk. */
static uint64_t tail_line(const struct lexer *lexer, const struct piece *piece, size_t tail)
{
    uint64_t line = lexer->line + piece->extent.nbreaks;
    for (const char *at = piece->bytes + piece->extent.nbytes - 1; tail > 0; at--) {
        tail -= is_digit(*at) && !is_digit(at[-1]);
        line -= *at == '\r' || (*at == '\n' && at[-1] != '\r');
    }
    return line;
}

static enum cut_result take_shortcut(struct stitcher *stitcher, struct plan *plan,
                                     struct piece *piece, grundy_error *error)
{
    struct assembler *assembler = stitcher->assembler;
    struct cut *cut = &piece->cut;
    if (piece->kind == PIECE_DIGITS &&
        lexer_skip_digits(stitcher->lexer, piece->modulus, piece->residue, piece->extent.nbytes))
        return CUT_TAKEN;
    if (piece->kind < PIECE_NUMBERS || !lexer_expects_number(stitcher->lexer))
        return CUT_DECLINED;
    struct numbers numbers = plan_numbers(plan, piece);
    if (piece->kind == PIECE_NUMBERS && !cut_by_size(cut, assembler_batch(assembler), numbers,
                                                     assembler_missing(assembler), &plan->answers))
        return CUT_DECLINED;
    const char *text = cut->text_nbytes ? plan->answers.text.bytes + cut->text_start : NULL;
    uint64_t line = stitcher->tracks_lines ? tail_line(stitcher->lexer, piece, cut->tail) : 0;
    enum cut_result result = assembler_take_cut(assembler, cut, numbers, text, line, error);
    if (result == CUT_TAKEN)
        lexer_skip_plain(stitcher->lexer, &piece->extent);
    return result;
}

bool stitch_plan(struct stitcher *stitcher, struct plan *plan, grundy_error *error)
{
    struct piece *pieces = (void *)plan->pieces.bytes;
    for (size_t i = 0; i < plan->pieces.nbytes / sizeof *pieces; i++) {
        struct piece *piece = &pieces[i];
        enum cut_result result = take_shortcut(stitcher, plan, piece, error);
        stitcher->has_misplaced_cut |= result == CUT_MISPLACED;
        if (result == CUT_TAKEN)
            stitcher->shortcut_nbytes += piece->extent.nbytes;
        else if (result == CUT_FAILED || !lex(stitcher, piece->bytes, piece->extent.nbytes, error))
            return false;
    }
    return true;
}
