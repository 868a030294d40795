#include "games/rules/recognise/goal.h"

#include "games/heaps/heap_game.h"
#include "games/position.h"

bool goal_open(struct goal *goal, const struct builtin *builtin, const struct position *position)
{
    const struct game *game = builtin->game;
    *goal = (struct goal){builtin, .position = position};
    if (!game || !game->settings.misere)
        return game;
    /* Room for the position after a split. */
    return (!game->whole_rule ||
            buffer_reserve(&goal->after, (position->count + 1) * sizeof(uint64_t))) &&
           position_peek(game, position->numbers, position->count, NEED_OUTCOME, &goal->judged);
}

void goal_close(struct goal *goal)
{
    buffer_free(&goal->after);
}

bool goal_aim(struct goal *goal, const uint64_t *component, uint64_t target)
{
    const struct game *game = goal->builtin->game;
    const struct position *position = goal->position;
    uint64_t own = 0;
    goal->component = component;
    if (game->whole_rule)
        return true;
    goal->need = game->settings.misere            ? goal->judged.need
                 : position->count == game->width ? position->need
                                                  : NEED_VALUE;
    const bool is_known = game_peek(game, goal->need, component, &own);
    goal->target =
        game->settings.misere ? game->sum_rule->losing_value(goal->judged.sum, own) : target;
    return is_known;
}

static size_t index_of(const struct goal *goal)
{
    return (size_t)(goal->component - goal->position->numbers);
}

static bool note_winner(void *context, const struct play *play)
{
    struct goal *goal = context;
    if (play->component >= index_of(goal))
        goal->next_winner = play->component + 1;
    return play->component < index_of(goal);
}

bool goal_has_move(struct goal *goal)
{
    const struct game *game = goal->builtin->game;
    if (!game->whole_rule)
        return game->class->find_move(game, goal->need, goal->component, goal->target,
                                      &(struct move){0});
    grundy_error unheard; /* the component's options will then be tried */
    if (goal->next_winner <= index_of(goal)) {
        goal->next_winner = SIZE_MAX;
        if (!position_each_play(game, &goal->judged,
                                (struct play_visitor){note_winner, goal, .skips_parts = true},
                                &unheard))
            goal->next_winner = index_of(goal) + 1;
    }
    return goal->next_winner == index_of(goal) + 1;
}

static bool leaves_loss(struct goal *goal, const uint64_t *heaps, size_t count)
{
    uint64_t *after = buffer_numbers(&goal->after);
    size_t nafter = goal->position->count;
    memcpy(after, goal->position->numbers, nafter * sizeof *after);
    after[index_of(goal)] = after[--nafter];
    for (size_t i = 0; i < count; i++)
        if (heaps[i])
            after[nafter++] = heaps[i];
    struct position left;
    return position_peek(goal->builtin->game, after, nafter, NEED_OUTCOME, &left) &&
           !left.verdict.wins;
}

bool goal_is_met(struct goal *goal, const uint64_t *counters, size_t count)
{
    const struct game *game = goal->builtin->game;
    if (game->whole_rule)
        return leaves_loss(goal, counters, count);
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i += game->width) {
        uint64_t value = 0;
        if (!game_peek(game, goal->need, counters + i, &value))
            return false;
        sum ^= value;
    }
    return sum == goal->target;
}

bool goal_find_amount(const struct goal *goal, uint64_t *amount)
{
    const struct game *game = goal->builtin->game;
    struct move move = {*amount, 0};
    const bool is_found =
        game->class->find_move(game, goal->need, goal->component, goal->target, &move);
    *amount = move.choice;
    return is_found;
}

struct cycle goal_cycle(const struct goal *goal)
{
    const struct cycle *cycle =
        heap_game_cycle((const struct heap_game *)goal->builtin->game, NEED_VALUE);
    return cycle ? *cycle : (struct cycle){.preperiod = INT64_MAX};
}
