/* The statements that `validate` and `gen` only try. */
#include <assert.h>

#include "problem/state.h"

bool rehearsal_needs_numbers(struct game_state *state)
{
    const struct problem *problem = state->run->problem;
    bool needs = false;
    for (size_t i = 0; !needs && i < problem->program->nstatements; i++) {
        const struct statement *at = problem->shortcuts.all[i];
        if (at->kind == DO_GAME)
            needs = at->game.kind == GAME_GRAPH ||
                    (at->game.kind == GAME_NAMED && !at->game.text.parts->hole &&
                     state_start(state, at) && !state->takes_any_numbers);
    }
    state_close(state);
    return needs;
}

/* What depends on the answer cannot be tried. */
static bool can_fill(struct scope *scope, const struct text_form *form)
{
    const struct part *part = form->needs ? NULL : form->parts;
    while (part && (!part->hole || (part->hole->operation == OP_VARIABLE &&
                                    scope->values[part->hole->slot].is_set)))
        part = part->next;
    if (!part)
        return true;
    struct buffer text = {0};
    bool filled = text_fill(scope, form->parts, ' ', &text);
    buffer_free(&text);
    return filled;
}

static bool try_position(struct game_state *state, const struct statement *answer)
{
    struct scope *scope = &state->run->scope;
    const struct buffer *numbers = &state->waiting.store;
    const struct text_form *texts = answer->answer.texts;
    if (state->takes_any_numbers || buffer_count(numbers) != state->nput)
        return can_fill(scope, &texts[OUTCOME_WIN]) || can_fill(scope, &texts[OUTCOME_LOSS]);
    struct position position;
    if (!position_evaluate(state->game, buffer_numbers(numbers), state->nput, NEED_OUTCOME,
                           &position, scope->error))
        return scope->error->status == GRUNDY_OUT_OF_REACH;
    const struct text_form *text = &texts[outcome_of(position.verdict)];
    return text->parts ? can_fill(scope, text)
                       : fail_in(scope, answer->place, "this position is a draw; add a third text");
}

bool rehearse(struct game_state *state, const struct statement *statement)
{
    switch (statement->kind) {
    case DO_GAME:
        return state_start(state, statement);
    case DO_EDGE:
        return state_add_edge(state, statement);
    case DO_MOVE:
        return state_add_move(state, statement);
    case DO_ANSWER:
        return state_prepare(state, statement) &&
               (state_has_arrays(state)
                    ? state_check_arrays(state, statement, state->nput)
                    : check_components(state->game, state->nput, state->run->scope.error)) &&
               try_position(state, statement);
    default:
        assert(statement->kind == DO_PRINT);
        return can_fill(&state->run->scope, &statement->text);
    }
}
