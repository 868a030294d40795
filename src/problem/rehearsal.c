#include "problem/rehearsal.h"

/* These games answer by a formula or by one look at a graph, so asking them costs little. */
static bool is_choosy(const struct game *game)
{
    const struct game_class *class = game->class;
    return class->list_components || class->has_distinct_numbers || class->least_number > 0;
}

bool rehearsal_needs_numbers(struct rehearsal *rehearsal)
{
    struct game_state *state = rehearsal->state;
    const struct problem *problem = state->run->problem;
    bool needs = false;
    for (size_t i = 0; !needs && i < problem->program->nstatements; i++) {
        const struct statement *at = problem->shortcuts.all[i];
        if (at->kind == DO_GAME)
            needs = at->game.kind == GAME_GRAPH ||
                    (at->game.kind == GAME_NAMED && !at->game.text.parts->hole &&
                     state_start(state, at) && is_choosy(state->game));
    }
    state_close(state);
    return needs;
}

static __attribute__((noinline)) bool put_item(struct rehearsal *rehearsal,
                                               const struct expression *item)
{
    const struct game *game = rehearsal->state->game;
    struct scope *scope = &rehearsal->state->run->scope;
    struct array array = {0};
    bool added = evaluate_array(scope, item, &array);
    for (size_t i = 0; added && array.items && i < array.count; i++) {
        int64_t number = is_variable(item, item->slot)
                             ? long_number_in(&scope->values[item->slot], array.items[i]).small
                             : array.items[i];
        if (number < 0)
            added = fail_negative_put(scope, item, number);
        else if (!game || is_choosy(game))
            added = buffer_push(&rehearsal->numbers, (uint64_t)number) || fail_memory(scope->error);
    }
    rehearsal->nput += array.count;
    return added;
}

/* The shortcut: the item is one heap, and nothing needs to be computed. */
static bool is_plain_heap(const struct value *values, const struct expression *item)
{
    return item->operation == OP_VARIABLE && values[item->slot].is_set &&
           values[item->slot].number >= 0;
}

static bool put(struct rehearsal *rehearsal, const struct statement *statement)
{
    const struct game_state *state = rehearsal->state;
    const struct value *values = state->run->scope.values;
    const bool only_counts = state->game && !is_choosy(state->game);
    for (const struct expression *item = statement->expression; item; item = item->next)
        if (only_counts && is_plain_heap(values, item))
            rehearsal->nput++;
        else if (!put_item(rehearsal, item))
            return false;
    return true;
}

/* What depends on the answer cannot be tried. */
static bool can_fill(struct scope *scope, const struct text_form *form)
{
    if (form->needs || !form->parts || !form->parts->hole)
        return true;
    struct buffer text = {0};
    bool filled = text_fill(scope, form->parts, ' ', &text);
    buffer_free(&text);
    return filled;
}

static __attribute__((noinline)) bool try_position(struct rehearsal *rehearsal,
                                                   const struct statement *answer)
{
    struct scope *scope = &rehearsal->state->run->scope;
    struct game *game = rehearsal->state->game;
    const struct text_form *texts = answer->answer.texts;
    if (!is_choosy(game) || buffer_count(&rehearsal->numbers) != rehearsal->nput)
        return can_fill(scope, &texts[OUTCOME_WIN]) || can_fill(scope, &texts[OUTCOME_LOSS]);
    struct position position;
    if (!position_evaluate(game, buffer_numbers(&rehearsal->numbers), rehearsal->nput, NEED_OUTCOME,
                           &position, scope->error))
        return scope->error->status == GRUNDY_OUT_OF_REACH;
    const struct text_form *text = &texts[outcome_of(position.verdict)];
    return text->parts ? can_fill(scope, text)
                       : fail_in(scope, answer->place, "this position is a draw; add a third text");
}

/* The shortcut: the game takes any numbers, and a win has a text with nothing to fill in. */
static bool is_plain_answer(const struct game *game, const struct statement *answer)
{
    const struct part *win = answer->answer.texts[OUTCOME_WIN].parts;
    return win && !win->hole && !is_choosy(game);
}

static bool answer(struct rehearsal *rehearsal, const struct statement *statement)
{
    struct game_state *state = rehearsal->state;
    bool can_answer =
        (state->is_ready || state_prepare(state, statement)) &&
        (state->game->width == 1 || rehearsal->nput == state->game->width ||
         check_components(state->game, rehearsal->nput, state->run->scope.error)) &&
        (is_plain_answer(state->game, statement) || try_position(rehearsal, statement));
    rehearsal->nput = rehearsal->numbers.nbytes = 0;
    return can_answer;
}

bool rehearse(struct rehearsal *rehearsal, const struct statement *statement)
{
    switch (statement->kind) {
    case DO_GAME:
        return state_start(rehearsal->state, statement);
    case DO_EDGE:
        return state_add_edge(rehearsal->state, statement);
    case DO_MOVE:
        return state_add_move(rehearsal->state, statement);
    case DO_PUT:
        return put(rehearsal, statement);
    case DO_ANSWER:
        return answer(rehearsal, statement);
    default:
        return can_fill(&rehearsal->state->run->scope, &statement->text);
    }
}
