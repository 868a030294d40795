/*
 * Tokens with values add by XOR. One without a value wins if it can move to the XOR of the others,
 * and can otherwise stall for ever; two such can always stall.
 */
#include "games/graph/solving.h"

static uint64_t token_value(const struct game *game, uint64_t token)
{
    uint64_t value = 0;
    game_peek(game, NEED_VALUE, &token, &value);
    return value;
}

struct census {
    uint64_t total; /* of the values */
    size_t ninfinite, last_infinite;
};

static bool take_census(const struct game *game, const uint64_t *tokens, size_t count,
                        struct census *census)
{
    *census = (struct census){0};
    for (size_t i = 0; i < count; i++) {
        uint64_t value = 0;
        if (!game_peek(game, NEED_VALUE, tokens + i, &value))
            return false;
        if (value == NO_VALUE)
            *census = (struct census){census->total, census->ninfinite + 1, i};
        else
            census->total ^= value;
    }
    return true;
}

static bool judge(const struct game *game, enum need need, const uint64_t *tokens, size_t count,
                  struct verdict *verdict)
{
    struct census census;
    if (!take_census(game, tokens, count, &census))
        return false;
    if (census.ninfinite == 0) {
        *verdict = (struct verdict){.wins = census.total != 0, .value = census.total};
        return true;
    }
    bool wins = census.ninfinite == 1 && graph_find_move(game, need, tokens + census.last_infinite,
                                                         census.total, &(struct move){0});
    *verdict = (struct verdict){.wins = wins, .draws = !wins, .is_infinite = true};
    return true;
}

static bool refuse(struct game *game, enum need need, const uint64_t *tokens, size_t count,
                   grundy_error *error)
{
    for (size_t i = 0; i < count; i++)
        if (!game_peek(game, need, tokens + i, &(uint64_t){0}))
            return game->class->extend(game, need, tokens + i, error);
    return true;
}

static bool each_play(const struct game *game, const struct position *position,
                      struct play_visitor visitor, grundy_error *error)
{
    (void)error;
    struct census census;
    take_census(game, position->numbers, position->count, &census);
    size_t end = census.ninfinite ? census.last_infinite + 1 : position->count;
    for (size_t i = census.last_infinite; i < end; i++) {
        const uint64_t *token = position->numbers + i;
        uint64_t target = census.total ^ (census.ninfinite ? 0 : token_value(game, *token));
        struct move move = {0};
        while (graph_find_move(game, NEED_VALUE, token, target, &move)) {
            if (!visit_play(visitor, (struct play){i, .move = move}))
                return true;
            if (++move.choice == 0)
                break;
        }
    }
    return true;
}

struct best_so_far {
    const struct graph *graph;
    const uint64_t *tokens;
    struct play best;
    int64_t least_change;
};

static bool keep_if_sooner(void *context, const struct play *play)
{
    struct best_so_far *choice = context;
    const struct graph *graph = choice->graph;
    int64_t change = (int64_t)graph->rounds[graph_index(graph, play->move.choice)] -
                     graph->rounds[graph_index(graph, choice->tokens[play->component])];
    if (change < choice->least_change) {
        choice->best = *play;
        choice->least_change = change;
    }
    return true;
}

/* The least winning move may loop for ever. One that leaves the smallest sum of rounds cannot. */
static bool best_play(const struct game *game, const struct position *position,
                      struct play_visitor visitor, grundy_error *error)
{
    struct best_so_far choice = {(const struct graph *)game, position->numbers,
                                 .least_change = INT64_MAX};
    each_play(game, position, (struct play_visitor){keep_if_sooner, .context = &choice}, error);
    visit_play(visitor, choice.best);
    return true;
}

const struct whole_rule draws_rule = {judge, refuse, each_play, .best_play = best_play};
