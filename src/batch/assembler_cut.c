/* Takes many queries in one step, if their tokens would have passed without a word. */
#include "batch/assembler_state.h"

static bool head_fits(const struct assembler *assembler, const struct cut *cut)
{
    uint64_t missing = assembler_missing(assembler);
    if (assembler->open != (cut->head > 0))
        return false;
    if (!assembler->open || missing == NO_LIMIT)
        return true;
    return cut->head_closes ? cut->head == missing : cut->head < missing;
}

static bool breaks_no_rule(const struct assembler *assembler, const struct cut *cut)
{
    const struct game *game = assembler->batch.game;
    if ((cut->head_closes && assembler->ambiguous_count) ||
        (!game_has_sums(game) && cut->tail >= game->width))
        return false;
    if (!batch_allows_width(&assembler->batch,
                            (assembler->open ? query_count(&assembler->query) : 0) + cut->head))
        return false;
    uint64_t nbegun = assembler->open + cut->nqueries + (cut->tail > 0);
    return nbegun <= assembler->total - assembler->nqueries;
}

/* Answers the query that the head closes, if it does. That changes nothing that counts. */
static bool answer_head(struct assembler *assembler, const struct cut *cut, struct summed_run head)
{
    const struct batch *batch = &assembler->batch;
    struct answers *answers = &assembler->head;
    struct position position;
    grundy_error unheard; /* tokens will meet it again, and report it */
    answers_clear(answers);
    if (assembler->open && !query_admits(&assembler->query, batch, head))
        return false;
    return !cut->head_closes ||
           (query_preview(&assembler->query, batch, head, &position) &&
            answer_position(answers, &batch->style, batch->game, &position, &unheard));
}

/* Sends the head's answer and then `text`, unless a comparer wants to see them one by one. */
static enum cut_result deliver(struct sink *sink, struct answers *head, const struct cut *cut,
                               const char *text, grundy_error *error)
{
    uint64_t nqueries = head->nqueries + cut->nqueries;
    if (sink->comparer) {
        if (!buffer_append(&head->text, text, cut->text_nbytes) ||
            !sink->comparer->agrees(sink->context, head->text.bytes, head->text.nbytes, nqueries))
            return CUT_DECLINED;
    } else if (!sink_write(sink, head->text.bytes, head->text.nbytes, error) ||
               !sink_write(sink, text, cut->text_nbytes, error)) {
        return CUT_FAILED;
    }
    sink->pending.nqueries += nqueries;
    sink->pending.nwins += head->nwins + cut->nwins;
    sink->pending.ndraws += head->ndraws + cut->ndraws;
    return CUT_TAKEN;
}

static bool open_tail(struct assembler *assembler, const struct cut *cut, struct numbers numbers,
                      uint64_t line)
{
    const struct batch *batch = &assembler->batch;
    struct summed_run tail = {.count = cut->tail - (batch->end == END_BY_COUNT),
                              .sum = cut->tail_sum};
    if (batch_keeps_numbers(batch))
        tail.numbers = numbers.values + numbers.count - tail.count;
    assembler_open_query(assembler, line);
    assembler->has_nonzero = cut->tail_has_nonzero;
    if (batch->end == END_BY_COUNT)
        assembler->wanted = cut->tail_wanted;
    if (!query_admits(&assembler->query, batch, tail))
        return false;
    query_add_run(&assembler->query, batch, tail);
    return true;
}

enum cut_result assembler_take_cut(struct assembler *assembler, const struct cut *cut,
                                   struct numbers numbers, const char *text, uint64_t tail_line,
                                   grundy_error *error)
{
    struct summed_run head = {numbers.values, cut->head, cut->head_sum, numbers.need};
    if (assembler->nheld || assembler->has_ended)
        return CUT_DECLINED;
    if (!head_fits(assembler, cut))
        return CUT_MISPLACED;
    if (!breaks_no_rule(assembler, cut) || !answer_head(assembler, cut, head))
        return CUT_DECLINED;
    enum cut_result result = deliver(assembler->sink, &assembler->head, cut, text, error);
    if (result != CUT_TAKEN)
        return result;
    query_add_run(&assembler->query, &assembler->batch, head);
    assembler->nqueries += cut->head_closes + cut->nqueries;
    assembler->open &= !cut->head_closes;
    assembler->has_nonzero |= cut->head_has_nonzero;
    if (cut->tail && !open_tail(assembler, cut, numbers, tail_line)) {
        fail_memory(error);
        return CUT_FAILED;
    }
    return CUT_TAKEN;
}
