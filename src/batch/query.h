/*
 * Builds one position, from single numbers or from runs that a thread has summed. It knows nothing
 * of layouts. The fields are for this file and query.c, and the game must be held throughout.
 */
#ifndef BATCH_QUERY_H
#define BATCH_QUERY_H

#include "batch/batch.h"
#include "output/sink.h"
#include "text/lex/lexer.h"

/* All zeros is an empty query. */
struct query {
    uint64_t count;
    struct sum sum;
    struct buffer numbers; /* if the batch keeps them */
    struct token unvalued; /* a first heap whose outcome alone is in reach; else TOKEN_NONE */
};

/* Numbers that all are in reach. `sum` counts only in a game with sums. */
struct summed_run {
    const uint64_t *numbers; /* if the batch keeps them */
    size_t count;
    struct sum sum;
    enum need need; /* of `sum`; an outcome must be that of a whole position */
};

/* position_evaluate, as far as the batch may extend its game. */
bool batch_evaluate(const struct batch *batch, const uint64_t *numbers, size_t count,
                    enum need need, struct position *position, grundy_error *error);

/* position_reach_plays, likewise. */
bool batch_reach_plays(const struct batch *batch, const struct position *position,
                       grundy_error *error);

void query_clear(struct query *query);
void query_free(struct query *query);

static inline uint64_t query_count(const struct query *query)
{
    return query->count;
}

/* Sets the fold for a next number of 2^64 or more. `may_be_last`: the query could end after it. */
bool query_fold_next(struct query *query, const struct batch *batch, bool may_be_last,
                     struct place place, struct fold *fold, grundy_error *error);

bool query_add(struct query *query, const struct batch *batch, bool may_be_last,
               const struct token *number, grundy_error *error);

/* The commonest case of query_add, inline. False if it is not that case. */
static inline bool query_add_quickly(struct query *query, const struct batch *batch, uint64_t heap)
{
    uint64_t value = 0;
    if (batch_keeps_numbers(batch) || batch->game->sum_rule != &xor_rule ||
        query->unvalued.kind != TOKEN_NONE || !game_peek(batch->game, NEED_VALUE, &heap, &value))
        return false;
    query->count++;
    query->sum.total ^= value;
    return true;
}

/* Adds as many of these as it can without extending the game, and returns how many. */
size_t query_add_in_reach(struct query *query, const struct batch *batch, const uint64_t *numbers,
                          size_t count);

bool query_fail_short(const struct query *query, uint64_t wanted, struct place end,
                      grundy_error *error);

/* The complete query's position. Under a whole rule that may extend the game, or fail. */
bool query_position(const struct query *query, const struct batch *batch, struct position *position,
                    grundy_error *error);

/* Hands that to the sink. The query began on `line`, and a fault in it is put at `end`. */
bool query_answer(const struct query *query, const struct batch *batch, struct sink *sink,
                  uint64_t line, struct place end, grundy_error *error);

/* Makes room for a run. False if its numbers must be added one by one. */
bool query_admits(struct query *query, const struct batch *batch, struct summed_run run);

/* For an admitted run: the position that it would complete; false if that is out of reach. */
bool query_preview(const struct query *query, const struct batch *batch, struct summed_run run,
                   struct position *position);

/* Adds an admitted run. */
void query_add_run(struct query *query, const struct batch *batch, struct summed_run run);

#endif
