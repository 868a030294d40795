#include "batch/stitch.h"

#include "base/decimal.h"

enum verdict { TAKEN, DECLINED, FAILED };

static bool lex(struct assembler *assembler, const char *at, size_t nbytes, grundy_error *error)
{
    struct token token;
    for (const char *end = at + nbytes; at < end;) {
        lexer_next(assembler->lexer, &at, end, &token, error);
        if (!assembler_take(assembler, &token, error))
            return false;
    }
    return true;
}

static bool head_fits(const struct open_query *query, const struct cut *cut)
{
    if (query->open != (cut->head > 0))
        return false;
    if (!query->open || query->wanted == UINT64_MAX)
        return true;
    uint64_t missing = query->wanted - query->seen;
    return cut->head_closes ? cut->head == missing : cut->head < missing;
}

/* Could the assembler take these queries without a word? */
static bool cut_fits(const struct assembler *assembler, const struct cut *cut)
{
    const struct open_query *query = &assembler->query;
    if ((query->open && query->outcome_only.line) ||
        (cut->head_closes && assembler->detection != DETECTED) ||
        (!game_has_sums(assembler->batch.game) && cut->tail >= assembler->batch.game->width))
        return false;
    uint64_t nbegun = query->open + cut->nqueries + (cut->tail > 0);
    return nbegun <= assembler->total - assembler->nqueries;
}

/* Answers the query that the head closes, into `head`. It changes nothing else that counts. */
static bool answer_head(struct assembler *assembler, const struct cut *cut, const uint64_t *numbers,
                        struct answers *head)
{
    const struct batch *batch = &assembler->batch;
    struct buffer *kept = &assembler->numbers;
    if (batch_keeps_numbers(batch) && cut->head) {
        uint64_t *end = buffer_reserve(kept, cut->head * sizeof *numbers);
        if (!end)
            return false;
        memcpy(end, numbers, cut->head * sizeof *numbers);
    }
    if (!cut->head_closes)
        return true;
    struct position position = {buffer_numbers(kept), assembler->query.seen + cut->head,
                                assembler->query.value ^ cut->head_value, NEED_VALUE};
    if (!game_has_sums(batch->game)) {
        position.need = batch->style.need;
        if (!game_peek(batch->game, position.need, position.numbers, &position.value))
            return false;
    }
    return answer_position(head, &batch->style, batch->game, &position);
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

static bool open_tail(struct assembler *assembler, const struct piece *piece, const struct cut *cut,
                      struct numbers numbers)
{
    const struct batch *batch = &assembler->batch;
    assembler_open_query(
        assembler, assembler->sink->comparer ? tail_line(assembler->lexer, piece, cut->tail) : 0);
    struct open_query *query = &assembler->query;
    query->seen = cut->tail;
    query->value = cut->tail_value;
    if (batch->end == END_BY_COUNT) {
        query->seen--;
        query->wanted = cut->tail_wanted;
    }
    return !batch_keeps_numbers(batch) ||
           buffer_append(&assembler->numbers, numbers.values + numbers.count - query->seen,
                         query->seen * sizeof *numbers.values);
}

/* Sends the head's answer and then `text`, unless a comparer wants to see them one by one. */
static enum verdict deliver(struct sink *sink, struct answers *head, const struct cut *cut,
                            const char *text, grundy_error *error)
{
    uint64_t nqueries = head->nqueries + cut->nqueries;
    if (sink->comparer) {
        if (!buffer_append(&head->text, text, cut->text_nbytes) ||
            !sink->comparer->agrees(sink->context, head->text.bytes, head->text.nbytes, nqueries))
            return DECLINED;
    } else if (!sink_write(sink, head->text.bytes, head->text.nbytes, error) ||
               !sink_write(sink, text, cut->text_nbytes, error)) {
        return FAILED;
    }
    sink->pending.nqueries += nqueries;
    sink->pending.nwins += head->nwins + cut->nwins;
    return TAKEN;
}

static enum verdict take_cut(struct stitcher *stitcher, const struct plan *plan,
                             const struct piece *piece, grundy_error *error)
{
    struct assembler *assembler = stitcher->assembler;
    const struct cut *cut = &piece->cut;
    struct numbers numbers = plan_numbers(plan, piece);
    struct answers *head = &stitcher->scratch;
    head->text.nbytes = head->nqueries = head->nwins = 0;
    if (!cut_fits(assembler, cut) || !answer_head(assembler, cut, numbers.values, head))
        return DECLINED;
    const char *text = cut->text_nbytes ? plan->answers.text.bytes + cut->text_start : NULL;
    enum verdict verdict = deliver(assembler->sink, head, cut, text, error);
    if (verdict != TAKEN)
        return verdict;

    assembler->nqueries += head->nqueries + cut->nqueries;
    assembler->query.open &= !cut->head_closes;
    assembler->query.seen += cut->head;
    assembler->query.value ^= cut->head_value;
    if (batch_keeps_numbers(&assembler->batch))
        assembler->numbers.nbytes += cut->head * sizeof *numbers.values;
    if (cut->tail && !open_tail(assembler, piece, cut, numbers)) {
        fail_memory(error);
        return FAILED;
    }
    lexer_skip_plain(assembler->lexer, &piece->extent);
    return TAKEN;
}

static enum verdict take_shortcut(struct stitcher *stitcher, struct plan *plan, struct piece *piece,
                                  grundy_error *error)
{
    struct assembler *assembler = stitcher->assembler;
    const struct open_query *query = &assembler->query;
    if (piece->kind == PIECE_DIGITS &&
        lexer_skip_digits(assembler->lexer, piece->modulus, piece->residue, piece->extent.nbytes))
        return TAKEN;
    if (piece->kind < PIECE_NUMBERS || !lexer_expects_number(assembler->lexer))
        return DECLINED;
    if (piece->kind == PIECE_NUMBERS &&
        !cut_by_size(&piece->cut, &assembler->batch, plan_numbers(plan, piece),
                     query->open ? query->wanted - query->seen : 0, &plan->answers))
        return DECLINED;
    if (!head_fits(query, &piece->cut)) {
        stitcher->has_misfit = true;
        return DECLINED;
    }
    return take_cut(stitcher, plan, piece, error);
}

bool stitch_plan(struct stitcher *stitcher, struct plan *plan, grundy_error *error)
{
    struct piece *pieces = (void *)plan->pieces.bytes;
    for (size_t i = 0; i < plan->pieces.nbytes / sizeof *pieces; i++) {
        struct piece *piece = &pieces[i];
        enum verdict verdict = take_shortcut(stitcher, plan, piece, error);
        if (verdict == TAKEN)
            stitcher->shortcut_nbytes += piece->extent.nbytes;
        else if (verdict == FAILED ||
                 !lex(stitcher->assembler, piece->bytes, piece->extent.nbytes, error))
            return false;
    }
    return true;
}
