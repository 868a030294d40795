#include "batch/plan.h"

static bool piece_take_outcomes(struct piece *piece, struct piece_store *store,
                                const struct batch *batch, const struct outcomes *lines)
{
    const struct answers before = store->answers;
    if (!answer_outcomes(&store->answers, &batch->style, lines->wins, lines->count))
        return false;
    piece->is_cut = true;
    piece->cut = (struct cut){.text_start = before.text.nbytes,
                              .text_nbytes = store->answers.text.nbytes - before.text.nbytes,
                              .nqueries = lines->count,
                              .nwins = store->answers.nwins - before.nwins};
    return true;
}

struct numbers piece_numbers(const struct piece *piece, const struct piece_store *store)
{
    return (struct numbers){buffer_numbers(&store->numbers) + piece->first,
                            buffer_numbers(&store->xors) + piece->first,
                            piece->count,
                            piece->nmisses ? buffer_numbers(&store->misses) + piece->first_miss
                                           : NULL,
                            piece->nmisses,
                            piece->need,
                            piece->narrow_kernel};
}

/* Where a value is missing, outcomes may be all that is needed. The cut sees to it that they are.
 */
static bool has_outcome_only(const struct batch *batch, const uint64_t *heap)
{
    uint64_t value = 0;
    return batch->lone_need == NEED_OUTCOME && game_peek(batch->game, NEED_OUTCOME, heap, &value);
}

/* A count is looked up like a heap, since it cannot be told from one here, and it may miss. */
static bool look_up_heaps(struct piece_store *store, const struct batch *batch, struct piece *piece)
{
    const struct game *game = batch->game;
    struct numbers numbers = piece_numbers(piece, store);
    piece->first_miss = buffer_count(&store->misses);
    numbers.xors[0] = 0;
    if (narrow_look_up(numbers, game))
        return true;
    numbers = numbers_widen(numbers);
    piece->narrow_kernel = NULL;
    for (size_t i = 0;; i++) {
        i += game->class->look_up(game, NEED_VALUE, numbers.values + i, numbers.count - i,
                                  numbers.xors + i);
        if (i == numbers.count)
            return true;
        if (piece->nmisses == 0 && has_outcome_only(batch, numbers.values + i)) {
            piece->need = NEED_OUTCOME;
            return game->class->look_up(game, NEED_OUTCOME, numbers.values, numbers.count,
                                        numbers.xors) == numbers.count;
        }
        if (batch->end != END_BY_COUNT || !buffer_push(&store->misses, i))
            return false;
        piece->nmisses++;
        numbers.xors[i + 1] = numbers.xors[i];
    }
}

/* Of answered queries, only the numbers of the head and the tail can still be needed. */
static void drop_answered(struct piece_store *store, const struct batch *batch, struct piece *piece)
{
    uint64_t *numbers = buffer_numbers(&store->numbers) + piece->first;
    const struct cut *cut = &piece->cut;
    size_t tail_start = piece->count - cut->tail;
    piece->is_cut = true;
    piece->count = batch_keeps_numbers(batch) ? cut->head + cut->tail : 0;
    if (piece->count)
        memmove(numbers + cut->head, numbers + tail_start, cut->tail * sizeof *numbers);
}

/* Answers a counted strip now, while it is in cache, if the strips before show how it begins. */
static void cut_on_guess(struct piece_store *store, const struct batch *batch,
                         const struct strip *strip, struct piece *piece)
{
    struct numbers numbers = piece_numbers(piece, store);
    if (store->missing != NO_GUESS &&
        cut_by_size(&piece->cut, batch, numbers, store->missing, &store->answers)) {
        store->missing = cut_next_missing(&piece->cut, store->missing);
        drop_answered(store, batch, piece);
    } else {
        store->missing = cut_guess_missing(numbers, strip->line_ends, strip->nlines);
    }
}

static uint64_t longest_line(const struct strip *strip)
{
    uint32_t longest = 0;
    for (size_t i = 1; i < strip->nlines; i++)
        longest = (uint32_t)larger(longest, strip->line_ends[i] - strip->line_ends[i - 1]);
    if (strip->nlines == 0)
        return strip->count;
    return larger(longest,
                  larger(*strip->line_ends, strip->count - strip->line_ends[strip->nlines - 1]));
}

/* False if the lexer must read it instead. `guesses`: lines show where counted queries begin. */
static bool piece_take_strip(struct piece *piece, struct piece_store *store,
                             const struct batch *batch, const struct strip *strip, bool guesses)
{
    if (batch->header_width && longest_line(strip) > batch->header_width)
        return false;
    piece->first = buffer_count(&store->numbers);
    piece->count = strip->count;
    piece->need = batch_need(batch, false);
    if (!buffer_reserve(&store->xors, (strip->count + KERNEL_SLACK) * sizeof(uint64_t)) ||
        (game_adds_numbers(batch->game) && !look_up_heaps(store, batch, piece)))
        return false;
    if (batch->end == END_BY_LINE) {
        if (!cut_by_lines(&piece->cut, batch, piece_numbers(piece, store), strip->line_ends,
                          strip->nlines, piece->stretch.starts_line, &store->answers))
            return false;
        drop_answered(store, batch, piece);
    } else if (batch->end == END_BY_COUNT && guesses) {
        cut_on_guess(store, batch, strip, piece);
    }
    store->numbers.nbytes += (piece->count + 1) * sizeof(uint64_t);
    store->xors.nbytes = store->numbers.nbytes;
    return true;
}

static void work_on_piece(struct plan *plan, const struct plan_inputs *inputs, struct piece *piece)
{
    const struct scanner *scanner = &plan->scanner;
    enum stretch_kind *kind = &piece->stretch.kind;
    if (*kind == STRETCH_NUMBERS && scanner->strip.is_narrow)
        piece->narrow_kernel = inputs->rules.model.kernel;
    if ((*kind == STRETCH_OUTCOMES &&
         !piece_take_outcomes(piece, &plan->store, &inputs->batch, &scanner->outcomes)) ||
        (*kind == STRETCH_NUMBERS && !piece_take_strip(piece, &plan->store, &inputs->batch,
                                                       &scanner->strip, !inputs->lines_mislead)))
        *kind = STRETCH_TEXT;
    if (*kind < STRETCH_NUMBERS)
        plan->store.missing = NO_GUESS;
}

bool plan_chunk(struct plan *plan, const struct plan_inputs *inputs, const char *bytes,
                size_t nbytes)
{
    const struct batch *batch = &inputs->batch;
    struct piece_store *store = &plan->store;
    plan->pieces.nbytes = store->numbers.nbytes = store->xors.nbytes = 0;
    store->misses.nbytes = store->answers.text.nbytes = 0;
    store->missing = NO_GUESS;
    plan->nextensions = batch->game->nextensions;
    fold_set(&plan->fold, batch->game->moduli[batch->lone_need]);
    /* Even a piece without numbers points into these. */
    if (!buffer_reserve(&store->numbers, 0) || !buffer_reserve(&store->xors, 0))
        return false;
    plan->scanner.may_be_narrow = batch_takes_narrow(batch);
    scanner_begin(&plan->scanner, &inputs->rules, &plan->fold, bytes, nbytes);
    for (struct stretch stretch; scanner_next(&plan->scanner, &plan->store.numbers, &stretch);) {
        struct piece piece = {.stretch = stretch};
        work_on_piece(plan, inputs, &piece);
        if (!buffer_append(&plan->pieces, &piece, sizeof piece))
            return false;
    }
    return !plan->scanner.out_of_memory;
}

void plan_free(struct plan *plan)
{
    buffer_free(&plan->pieces);
    buffer_free(&plan->store.numbers);
    buffer_free(&plan->store.xors);
    buffer_free(&plan->store.misses);
    buffer_free(&plan->store.answers.text);
    scanner_free(&plan->scanner);
}
