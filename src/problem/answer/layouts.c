/* Where the rest of a problem is a query file in a known layout, the pipeline reads it. */
#include "problem/answer/evaluator.h"

static const char text_after[] = "text after the last case; remove it, or correct the counts";

static bool is_possible(const struct evaluator *evaluator)
{
    return evaluator->writer.forms->is_plain && evaluator->state.game && !evaluator->input.nahead &&
           state_is_empty(&evaluator->state);
}

/* `count` is the open query's, or NULL. */
static bool hand_over(struct evaluator *evaluator, const struct batch *batch,
                      const struct opening *opening, const struct token *count)
{
    grundy_error *error = evaluator->run.scope.error;
    struct evaluation *evaluation = evaluator->evaluation;
    struct cursor *cursor = evaluator->input.numbers->cursor;
    stream_hand_back(evaluator->input.numbers);
    cursor->lexer.syntax.signs = cursor->lexer.syntax.hash_words = false;
    struct assembler *assembler = assembler_open(batch, &cursor->lexer, &evaluation->sink, error);
    bool answered = assembler && pipeline_warm_up(cursor, batch, error) &&
                    assembler_begin(assembler, opening, error) &&
                    (!count || assembler_take(assembler, count, error));
    game_release(batch->game);
    if (answered && count)
        assembler_allow_one(assembler, text_after);
    answered = answered && pipeline_run(cursor, assembler, evaluation, error);
    game_hold(batch->game);
    assembler_close(assembler);
    evaluator->is_finished = true;
    return answered;
}

static struct batch batch_for(const struct evaluator *evaluator, const struct statement *answer,
                              enum query_end end)
{
    return batch_of(evaluator->state.game, &evaluator->writer.forms->styles[answer->answer.index],
                    end, evaluator->evaluation->settings);
}

/* The pipeline ends at a whole query, so the loop's closing numbers must be one. */
static bool set_until(struct batch *batch, const struct statement *loop)
{
    struct until *until = &batch->until;
    until->count = loop->kind == DO_UNTIL ? loop->until.count : 0;
    for (size_t i = 0; i < until->count; i++)
        if ((until->numbers[i] = (uint64_t)loop->until.numbers[i]) > INT64_MAX)
            return false;
    return until->count == 0 ||
           (batch->end == END_BY_COUNT ? until->count == 1 && until->numbers[0] == 0
                                       : until->count == batch->game->width);
}

bool try_layout(struct evaluator *evaluator, const struct statement *loop, uint64_t nrounds)
{
    const struct statement_shortcuts *shortcuts = shortcuts_of(&evaluator->run, loop);
    if (!shortcuts->is_layout || !is_possible(evaluator) || nrounds == 0)
        return true;
    const struct statement *answer = loop->body;
    while (answer->next)
        answer = answer->next;
    if (!state_prepare(&evaluator->state, answer))
        return false;
    const struct game *game = evaluator->state.game;
    struct batch batch = batch_for(evaluator, answer, shortcuts->end);
    bool fits = shortcuts->end == END_BY_COUNT ? game_has_sums(game) && game->width == 1
                                               : game->width == shortcuts->width;
    return !fits || game->class->has_arrays || !set_until(&batch, loop) ||
           hand_over(evaluator, &batch,
                     &(struct opening){{.end = shortcuts->end}, .total = nrounds}, NULL);
}

bool try_last_query(struct evaluator *evaluator, const struct statement *answer, uint64_t count)
{
    if (!is_possible(evaluator) || evaluator->state.game->width > 1)
        return true;
    struct batch batch = batch_for(evaluator, answer, END_BY_COUNT);
    struct token token = {TOKEN_NUMBER, evaluator->count_place, .number = count};
    token.place.line = token.place.line ? token.place.line
                                        : larger(stream_place(evaluator->input.numbers).line, 1);
    return hand_over(evaluator, &batch, &(struct opening){{.end = END_BY_COUNT}, .total = NO_LIMIT},
                     &token);
}
