#include "batch/query.h"

#include <inttypes.h>

void query_clear(struct query *query)
{
    query->count = query->numbers.nbytes = 0;
    query->sum = (struct sum){0};
    query->unvalued.kind = TOKEN_NONE;
}

void query_free(struct query *query)
{
    buffer_free(&query->numbers);
}

static bool may_extend(const struct batch *batch, grundy_error *error)
{
    return !batch->only_looks ||
           fail(error, GRUNDY_OUT_OF_REACH, "this position must wait its turn");
}

bool batch_evaluate(const struct batch *batch, const uint64_t *numbers, size_t count,
                    enum need need, struct position *position, grundy_error *error)
{
    return position_peek(batch->game, numbers, count, need, position) ||
           (may_extend(batch, error) &&
            position_evaluate(batch->game, numbers, count, need, position, error));
}

bool batch_reach_plays(const struct batch *batch, const struct position *position,
                       grundy_error *error)
{
    return position_has_all_plays(batch->game, position) ||
           (may_extend(batch, error) && position_reach_plays(batch->game, position, error));
}

static bool find_value(const struct batch *batch, enum need need, const uint64_t *component,
                       struct place place, uint64_t *value, grundy_error *error)
{
    while (!game_peek(batch->game, need, component, value))
        if (!may_extend(batch, error) ||
            !game_extend(batch->game, need, component, batch->threads, error))
            return error_place(error, place);
    return true;
}

static bool is_unvalued(const struct query *query)
{
    return query->unvalued.kind != TOKEN_NONE;
}

/* A second heap makes the first one's value necessary after all. */
static bool value_first_heap(struct query *query, const struct batch *batch, grundy_error *error)
{
    uint64_t value = 0;
    if (!is_unvalued(query))
        return true;
    if (!find_value(batch, NEED_VALUE, &query->unvalued.number, query->unvalued.place, &value,
                    error))
        return false;
    query->sum = sum_add(batch->game->sum_rule, (struct sum){0}, value);
    query->unvalued.kind = TOKEN_NONE;
    return true;
}

bool query_fold_next(struct query *query, const struct batch *batch, bool may_be_last,
                     struct place place, struct fold *fold, grundy_error *error)
{
    enum need need = batch_need(batch, may_be_last && query->count == 0);
    if (!value_first_heap(query, batch, error))
        return false;
    if (!batch->game->moduli[need] && !game_extend(batch->game, need, NULL, batch->threads, error))
        return error_place(error, place);
    fold_set(fold, batch->game->moduli[need]);
    return true;
}

static bool add_heap(struct query *query, const struct batch *batch, enum need need,
                     const struct token *heap, grundy_error *error)
{
    uint64_t value = 0;
    uint64_t exact = 0;
    if (!value_first_heap(query, batch, error) ||
        !find_value(batch, need, &heap->number, heap->place, &value, error))
        return false;
    if (need == NEED_OUTCOME && game_peek(batch->game, NEED_VALUE, &heap->number, &exact))
        value = exact;
    else if (need == NEED_OUTCOME)
        query->unvalued = *heap;
    query->sum = sum_add(batch->game->sum_rule, query->sum, value);
    return true;
}

static bool add_counter(struct query *query, const struct batch *batch, struct place place,
                        grundy_error *error)
{
    uint64_t value = 0;
    if (query->count < batch->game->width)
        return true;
    if (!find_value(batch, batch->lone_need, buffer_numbers(&query->numbers), place, &value, error))
        return false;
    query->sum = sum_add(batch->game->sum_rule, query->sum, value);
    return true;
}

bool query_add(struct query *query, const struct batch *batch, bool may_be_last,
               const struct token *number, grundy_error *error)
{
    if (batch_keeps_numbers(batch) && !buffer_push(&query->numbers, number->number))
        return fail_memory(error);
    query->count++;
    if (batch->game->whole_rule)
        return true;
    if (!game_has_sums(batch->game))
        return add_counter(query, batch, number->place, error);
    return add_heap(query, batch, batch_need(batch, may_be_last && query->count == 1), number,
                    error);
}

size_t query_add_in_reach(struct query *query, const struct batch *batch, const uint64_t *numbers,
                          size_t count)
{
    enum { MOST = 512 };
    const struct game *game = batch->game;
    uint64_t xors[MOST + KERNEL_SLACK];
    if (count == 0 || !game_has_sums(game))
        return 0;
    struct summed_run run = {numbers, count, .need = NEED_VALUE};
    if (!game->whole_rule) {
        xors[0] = 0;
        run.count = game->class->look_up(game, NEED_VALUE, numbers, smaller(count, MOST), xors);
        run.sum = game->sum_rule->fold(xors, run.count);
    }
    if (!query_admits(query, batch, run))
        return 0;
    query_add_run(query, batch, run);
    return run.count;
}

bool query_fail_short(const struct query *query, uint64_t wanted, struct place end,
                      grundy_error *error)
{
    return fail_at(error, end,
                   "the input ends after %" PRIu64 " of the last position's %" PRIu64
                   " numbers; complete the file, or correct the count",
                   query->count, wanted);
}

static inline struct position summed_position(const struct query *query, const struct batch *batch)
{
    return position_of(batch->game, buffer_numbers(&query->numbers), query->count,
                       batch_need(batch, is_unvalued(query)), query->sum);
}

bool query_position(const struct query *query, const struct batch *batch, struct position *position,
                    grundy_error *error)
{
    if (batch->game->whole_rule)
        return batch_evaluate(batch, buffer_numbers(&query->numbers), query->count,
                              batch->lone_need, position, error);
    *position = summed_position(query, batch);
    return true;
}

bool query_answer(const struct query *query, const struct batch *batch, struct sink *sink,
                  uint64_t line, struct place end, grundy_error *error)
{
    struct position position;
    if (!query_position(query, batch, &position, error) ||
        (batch->style.print == PRINT_MOVE_COUNT && !batch_reach_plays(batch, &position, error)))
        return error_place(error, end);
    if (sink_take_position(sink, &batch->style, batch->game, &position, line, error))
        return true;
    bool is_about_position = !sink->comparer && error->status != GRUNDY_SYSTEM_ERROR;
    return is_about_position && error_place(error, end);
}

/* The run is copied to its place at once, but counts only when it is added. */
bool query_admits(struct query *query, const struct batch *batch, struct summed_run run)
{
    if (is_unvalued(query) ||
        (game_adds_numbers(batch->game) && run.need == NEED_OUTCOME && query->count > 0))
        return false;
    if (!batch_keeps_numbers(batch) || run.count == 0)
        return true;
    uint64_t *end = buffer_reserve(&query->numbers, run.count * sizeof *run.numbers);
    if (end)
        memcpy(end, run.numbers, run.count * sizeof *run.numbers);
    return end;
}

bool query_preview(const struct query *query, const struct batch *batch, struct summed_run run,
                   struct position *position)
{
    const struct game *game = batch->game;
    struct query whole = *query;
    query_add_run(&whole, batch, run);
    if (game->whole_rule)
        return position_peek(game, buffer_numbers(&whole.numbers), whole.count, batch->lone_need,
                             position);
    if (!game_has_sums(game)) {
        uint64_t value = 0;
        if (!game_peek(game, batch->lone_need, buffer_numbers(&whole.numbers), &value))
            return false;
        whole.sum = sum_add(game->sum_rule, (struct sum){0}, value);
    }
    *position = summed_position(&whole, batch);
    position->need = batch_need(batch, run.need == NEED_OUTCOME);
    return true;
}

void query_add_run(struct query *query, const struct batch *batch, struct summed_run run)
{
    query->count += run.count;
    query->sum = batch->game->sum_rule->merge(query->sum, run.sum);
    if (batch_keeps_numbers(batch))
        query->numbers.nbytes += run.count * sizeof *run.numbers;
}
