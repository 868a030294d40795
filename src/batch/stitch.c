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

/* The line on which a plain stretch's tail begins. Only a comparer is worth this walk. */
static uint64_t tail_line(const struct lexer *lexer, const struct stretch *stretch, size_t tail)
{
    uint64_t line = lexer->line + stretch->extent.nbreaks;
    for (const char *at = stretch->bytes + stretch->extent.nbytes - 1; tail > 0; at--) {
        tail -= is_digit(*at) && !is_digit(at[-1]);
        line -= *at == '\r' || (*at == '\n' && at[-1] != '\r');
    }
    return line;
}

static enum cut_result take_shortcut(struct stitcher *stitcher, struct piece_store *store,
                                     struct piece *piece, grundy_error *error)
{
    struct assembler *assembler = stitcher->assembler;
    const struct stretch *stretch = &piece->stretch;
    struct cut *cut = &piece->cut;
    if (stretch->kind == STRETCH_DIGITS &&
        lexer_skip_digits(stitcher->lexer, stretch->modulus, stretch->residue,
                          stretch->extent.nbytes))
        return CUT_TAKEN;
    if (stretch->kind < STRETCH_NUMBERS || !lexer_expects_number(stitcher->lexer))
        return CUT_DECLINED;
    struct numbers numbers = piece_numbers(piece, store);
    if (!piece->is_cut && !cut_by_size(cut, assembler_batch(assembler), numbers,
                                       assembler_missing(assembler), &store->answers))
        return CUT_DECLINED;
    bool needs_line = stitcher->tracks_lines && cut->tail > 0;
    if (needs_line && !stretch->is_plain)
        return CUT_DECLINED;
    const char *text = cut->text_nbytes ? store->answers.text.bytes + cut->text_start : NULL;
    uint64_t line = needs_line ? tail_line(stitcher->lexer, stretch, cut->tail) : 0;
    enum cut_result result = assembler_take_cut(assembler, cut, numbers, text, line, error);
    if (result == CUT_TAKEN)
        lexer_skip_plain(stitcher->lexer, &stretch->extent);
    return result;
}

bool stitch_plan(struct stitcher *stitcher, struct plan *plan, grundy_error *error)
{
    struct piece *pieces = buffer_items(&plan->pieces);
    for (size_t i = 0; i < plan->pieces.nbytes / sizeof *pieces; i++) {
        const struct stretch *stretch = &pieces[i].stretch;
        enum cut_result result = take_shortcut(stitcher, &plan->store, &pieces[i], error);
        stitcher->has_misplaced_cut |= result == CUT_MISPLACED;
        if (result == CUT_TAKEN)
            stitcher->shortcut_nbytes += stretch->extent.nbytes;
        else if (result == CUT_FAILED ||
                 !lex(stitcher, stretch->bytes, stretch->extent.nbytes, error))
            return false;
    }
    return true;
}
