/* The state's position. */
#include <inttypes.h>

#include "kernels/kernel.h"
#include "problem/state.h"

enum { PUT_STEPS = 20 };

/* False if it needs a fold for this modulus, and that is 0. */
static bool fold_long(struct game_state *state, uint64_t modulus, struct long_number number,
                      uint64_t *folded)
{
    if (modulus)
        fold_set(&state->fold, modulus);
    else
        state->fold.modulus = (struct divisor){0};
    return fold_number(&state->fold, kernel_for(state->settings->isa)->fold_digits, number.digits,
                       number.ndigits, folded);
}

static bool add_to_query_slowly(struct game_state *state, struct long_number number)
{
    grundy_error *error = state->run->scope.error;
    struct token token = {TOKEN_NUMBER, .number = (uint64_t)number.small};
    if (number.digits && !fold_long(state, 0, number, &token.number) &&
        !(query_fold_next(&state->query, &state->batch, true, token.place, &state->fold, error) &&
          fold_long(state, state->fold.modulus.value, number, &token.number)))
        return false;
    return query_add(&state->query, &state->batch, true, &token, error);
}

static inline bool add_to_query(struct game_state *state, struct long_number number)
{
    return (!number.digits &&
            query_add_quickly(&state->query, &state->batch, (uint64_t)number.small)) ||
           add_to_query_slowly(state, number);
}

static bool add_to_waiting(struct game_state *state, struct long_number number)
{
    grundy_error *error = state->run->scope.error;
    struct value *waiting = &state->waiting;
    if (waiting->store.nbytes + waiting->digits.nbytes > state->settings->max_memory_nbytes)
        return fail(error, GRUNDY_OUT_OF_REACH, "the position is too long; %s",
                    bound_advice(BOUND_BY_MEMORY));
    return store_number(waiting, number) || fail_memory(error);
}

bool state_stop_waiting(struct game_state *state)
{
    struct value *waiting = &state->waiting;
    for (size_t i = 0; i < buffer_count(&waiting->store); i++)
        if (!add_to_query(state,
                          long_number_in(waiting, (int64_t)buffer_numbers(&waiting->store)[i])))
            return false;
    waiting->store.nbytes = waiting->digits.nbytes = 0;
    return true;
}

static bool put_quickly(struct game_state *state, const struct expression *item)
{
    const struct value *value = &state->run->scope.values[item->slot];
    return item->operation == OP_VARIABLE && value->is_set && value->number >= 0 &&
           query_add_quickly(&state->query, &state->batch, (uint64_t)value->number);
}

/* A game that takes any numbers need not see them, and no other has long ones. */
static bool add_to_rehearsal(struct game_state *state, struct long_number number)
{
    if (state->judges_rehearsal)
        return add_to_waiting(state, number);
    return state->takes_any_numbers ||
           add_to_waiting(state, (struct long_number){.small = number.small});
}

static bool fail_negative(const struct scope *scope, const struct expression *item, int64_t number)
{
    return fail_in(scope, item->place,
                   "this is %" PRId64 ", but a position's numbers must be 0 or more", number);
}

/* Only a variable can hold a long number. */
static bool is_computed_number(const struct expression *item)
{
    return !is_array(item) && item->operation != OP_VARIABLE;
}

static inline bool put_computed(struct game_state *state, const struct expression *item,
                                bool (*add)(struct game_state *state, struct long_number number))
{
    struct scope *scope = &state->run->scope;
    int64_t number = 0;
    if (!evaluate_number(scope, item, &number))
        return false;
    state->nput++;
    meter_charge(scope->meter, PUT_STEPS);
    return number >= 0 ? add(state, (struct long_number){.small = number})
                       : fail_negative(scope, item, number);
}

static inline bool put_item(struct game_state *state, const struct expression *item,
                            bool (*add)(struct game_state *state, struct long_number number))
{
    static const struct value computed;
    struct scope *scope = &state->run->scope;
    struct array array = {0};
    bool added = evaluate_array(scope, item, &array);
    const struct value *holder =
        is_variable(item, item->slot) ? &scope->values[item->slot] : &computed;
    for (size_t i = 0; added && i < array.count; i++) {
        struct long_number number = long_number_in(holder, array.items[i]);
        added = number.small >= 0 ? add(state, number) : fail_negative(scope, item, number.small);
    }
    state->nput += array.count;
    meter_charge(scope->meter, PUT_STEPS * array.count);
    return added &&
           (add == add_to_query || !is_array(item) || state_note_array(state, array.count));
}

bool rehearse_item_slowly(struct game_state *state, const struct expression *item)
{
    return is_computed_number(item) ? put_computed(state, item, add_to_rehearsal)
                                    : put_item(state, item, add_to_rehearsal);
}

static __attribute__((noinline)) bool put_slowly(struct game_state *state,
                                                 const struct expression *item, bool waits)
{
    return waits ? put_item(state, item, add_to_waiting) : put_item(state, item, add_to_query);
}

bool state_put(struct game_state *state, const struct statement *put, bool is_direct)
{
    if (is_direct && !state->is_ready && !state_prepare(state, put))
        return false;
    bool waits = !is_direct || !game_has_sums(state->game) || state_has_arrays(state);
    if (!waits && state->waiting.store.nbytes && !state_stop_waiting(state))
        return false;
    for (const struct expression *item = put->expression; item; item = item->next)
        if (!waits && is_computed_number(item)
                ? !put_computed(state, item, add_to_query)
                : !(!waits && put_quickly(state, item)) && !put_slowly(state, item, waits))
            return false;
    return true;
}

/* Only now is it known whether they make one component, for which an outcome's period will do. */
static __attribute__((noinline)) bool evaluate_waiting(struct game_state *state,
                                                       struct position *position)
{
    grundy_error *error = state->run->scope.error;
    struct game *game = state->game;
    uint64_t *numbers = buffer_numbers(&state->waiting.store);
    size_t count = buffer_count(&state->waiting.store);
    enum need need = count == game->width ? state->batch.lone_need : NEED_VALUE;
    for (size_t i = 0; state->waiting.digits.nbytes && i < count; i++) {
        struct long_number number = long_number_in(&state->waiting, (int64_t)numbers[i]);
        uint64_t modulus = 0;
        if (number.digits && !fold_long(state, 0, number, &numbers[i]) &&
            !(game_modulus(game, need, &modulus, error) &&
              fold_long(state, modulus, number, &numbers[i])))
            return false;
    }
    return check_components(game, count, error) &&
           batch_evaluate(&state->batch, numbers, count, need, position, error);
}

bool state_check_arrays(const struct game_state *state, const struct statement *answer,
                        uint64_t count)
{
    const struct buffer *lengths = &state->lengths;
    if (buffer_count(lengths) > MAX_PUT_ARRAYS)
        return fail(state->run->scope.error, GRUNDY_OUT_OF_REACH, "a position can have %d arrays",
                    MAX_PUT_ARRAYS);
    for (size_t i = 0; i < buffer_count(lengths); i++)
        count -= buffer_numbers(lengths)[i];
    return count == 0 ||
           fail_in(&state->run->scope, answer->place,
                   "a plain number was put, but this game's components are arrays; write put [x]");
}

/* The marks of long numbers are 2^63 or more, which the game refuses. */
static __attribute__((noinline)) bool evaluate_arrays(struct game_state *state,
                                                      struct position *position)
{
    grundy_error *error = state->run->scope.error;
    const uint64_t *numbers = buffer_numbers(&state->waiting.store);
    const uint64_t *lengths = buffer_numbers(&state->lengths);
    struct buffer *arrays = &state->arrays;
    arrays->nbytes = 0;
    for (size_t i = 0; i < buffer_count(&state->lengths); numbers += lengths[i++])
        if (!buffer_push(arrays, lengths[i]) ||
            !buffer_append(arrays, numbers, lengths[i] * sizeof *numbers))
            return fail_memory(error);
    return batch_evaluate(&state->batch, buffer_numbers(arrays), buffer_count(arrays),
                          state->batch.lone_need, position, error);
}

bool state_position(struct game_state *state, const struct statement *answer,
                    struct position *position)
{
    if (!state->is_ready && !state_prepare(state, answer))
        return false;
    if (state_has_arrays(state))
        return state_check_arrays(state, answer, buffer_count(&state->waiting.store)) &&
               evaluate_arrays(state, position);
    if (!game_has_sums(state->game))
        return evaluate_waiting(state, position);
    return (!state->waiting.store.nbytes || state_stop_waiting(state)) &&
           query_position(&state->query, &state->batch, position, state->run->scope.error);
}
