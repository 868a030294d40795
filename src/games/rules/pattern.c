/* What `period` can say of move lines: a proved period, or else a pattern that their table fits. */
#include <stdlib.h>

#include "automata/solve.h"
#include "games/cycle.h"
#include "games/rules/rules_game.h"

enum {
    DEFAULT_LAST_HEAP = 10000,
    LEAST_REPEATS = 3,
    WINDOW_LENGTH = 1 << 12,
    STEPS_PER_ENTRY = 1000
};

#define FAR_HEAP (UINT64_C(1) << 62)

/* Of the rises from each value to the next. 0 for lack of memory. */
static size_t least_period(const uint64_t *values, size_t nrises)
{
    uint64_t *rises = calloc(2 * nrises, sizeof *rises);
    if (!rises)
        return 0;
    uint64_t *borders = rises + nrises;
    for (size_t i = 0; i < nrises; i++)
        rises[i] = values[i + 1] - values[i];
    find_borders(rises, nrises, borders);
    size_t period = nrises - borders[nrises - 1];
    free(rises);
    return period;
}

/* G(n + P) = G(n) + S just where the rises from one heap to the next have the period P. */
static bool guess(const uint64_t *values, size_t count, struct period *period)
{
    size_t start = count / 2;
    size_t nrises = count > start + 1 ? count - start - 1 : 0;
    if (nrises < LEAST_REPEATS)
        return true;
    size_t length = least_period(values + start, nrises);
    if (length == 0)
        return false;
    if (LEAST_REPEATS * length > nrises || values[start + length] < values[start])
        return true;
    period->saltus = values[start + length] - values[start];
    while (start > 0 && values[start - 1 + length] - values[start - 1] == period->saltus)
        start--;
    period->is_guessed = true;
    period->preperiod[0] = start;
    period->period[0] = length;
    return true;
}

/* The least period of a formula's values far out, or 0. */
static uint64_t period_far_out(const struct formula *formula, enum need need)
{
    uint64_t values[WINDOW_LENGTH];
    uint64_t borders[WINDOW_LENGTH];
    for (uint64_t i = 0; i < WINDOW_LENGTH; i++) {
        if (!formula_value(formula, &(uint64_t){FAR_HEAP + i}, &values[i]))
            return 0;
        values[i] = value_for(need, values[i]);
    }
    find_borders(values, WINDOW_LENGTH, borders);
    const uint64_t period = WINDOW_LENGTH - borders[WINDOW_LENGTH - 1];
    return LEAST_REPEATS * period <= WINDOW_LENGTH ? period : 0;
}

/* It accepts each heap with its value, or just the losses. A formula's own must not be touched. */
static struct automaton *sequence_of(struct automata *all, struct claim claim, enum need need)
{
    const struct automaton *own = claim.automaton;
    struct automaton *copy = automaton_new(all, own->variables, own->nstates);
    if (!copy)
        return NULL;
    memcpy(copy->steps, own->steps, (size_t)own->nstates * own->nletters * sizeof *own->steps);
    memcpy(copy->accepts, own->accepts, own->nstates * sizeof *own->accepts);
    copy->dead = own->dead;
    if (need == NEED_VALUE || claim.kind == FORMULA_OF_LOSSES)
        return copy;
    struct automaton *is_zero = automaton_equal(all, linear_variable(VALUE),
                                                linear_constant(claim.kind == FORMULA_OF_PLACES));
    return automaton_hide(automaton_and(copy, is_zero), variable_bit(VALUE));
}

/* The heaps that differ from the one a period later. */
static struct automaton *breaches_of(struct automata *all, struct automaton *sequence,
                                     uint64_t period)
{
    struct automaton *later = automaton_and(
        automaton_rename(automaton_keep(sequence), (uint8_t[NVARIABLES]){1, [VALUE] = VALUE}),
        automaton_equal(all, linear_variable(1),
                        linear_add(linear_variable(0), 1, linear_constant((int64_t)period))));
    return automaton_hide(automaton_xor(sequence, automaton_hide(later, variable_bit(1))),
                          variable_bit(VALUE));
}

/* One past the last breach, which is below FAR_HEAP. False for lack of memory. */
static bool find_preperiod(const struct automaton *breaches, uint64_t *preperiod)
{
    *preperiod = 0;
    for (uint64_t bit = FAR_HEAP; bit; bit /= 2) {
        uint128 numbers[NVARIABLES] = {*preperiod + bit - 1};
        const enum solution solution = automaton_solve(breaches, variable_bit(0), numbers);
        if (solution == SOLVER_LACKS_MEMORY)
            return false;
        *preperiod += solution == SOLVED ? bit : 0;
    }
    return true;
}

static bool prove_by_formula(const struct game *game, const struct formula *formula, enum need need,
                             struct period *period, grundy_error *error)
{
    const uint64_t length = period_far_out(formula, need);
    if (length == 0)
        return true;
    struct meter meter = meter_of(&game->settings, HUNT_BUDGET, "");
    struct automata all = {formula->all.digits, &meter, game->settings.max_memory_nbytes,
                           .error = error};
    struct automaton *breaches = breaches_of(&all, sequence_of(&all, formula->claim, need), length);
    struct automaton *far = automaton_at_most(&all, linear_constant(FAR_HEAP), linear_variable(0));
    bool is_proved = false;
    uint64_t preperiod = 0;
    const bool is_decided =
        automaton_test_empty(automaton_and(automaton_keep(breaches), far), &is_proved) &&
        (!is_proved || find_preperiod(breaches, &preperiod) || fail_memory(error));
    automaton_free(breaches);
    if (is_decided && is_proved)
        *period = (struct period){true, {preperiod}, {length}, .prover = game};
    return is_decided || error->status == GRUNDY_OUT_OF_REACH;
}

bool rules_find_period(struct game *game, enum need need, uint64_t patience, struct period *period,
                       grundy_error *error)
{
    struct rules_game *rules = (struct rules_game *)game;
    need = game->settings.misere ? NEED_OUTCOME : need;
    period->why_not = game->width > 1
                          ? "none is sought for several counters; `grundy plot` draws them"
                          : "none is proved for these move lines";
    if (!rules_recognise(rules, FULL_RECOGNITION_STEPS, error) ||
        (builtin_of(game) && !builtin_find_period(rules, need, patience, period, error)))
        return false;
    if ((period->proved && game_has_own_periods(period->prover)) || game->width > 1)
        return true;
    if (!rules_hunt(game, need, saturating_multiply(patience, STEPS_PER_ENTRY), error))
        return false;
    const struct formula *formula = formula_for(game, need, 1);
    return !formula || prove_by_formula(game, formula, need, period, error);
}

bool rules_guess_period(struct game *game, enum need need, struct period *period,
                        grundy_error *error)
{
    const struct settings *settings = &game->settings;
    uint64_t last = settings->max_heap == MAX_HEAP_UNSET ? DEFAULT_LAST_HEAP : settings->max_heap;
    last = smaller(last, settings->max_memory_nbytes / 16);
    struct buffer values = {0};
    bool searched = true;
    ((struct rules_game *)game)->sought = need;
    ((struct rules_game *)game)->is_far = false;
    struct meter meter = search_meter(game, DEFAULT_BUDGET);
    for (uint64_t heap = 0; searched && game->width == 1 && heap <= last; heap++) {
        uint64_t value = 0;
        searched = (rules_peek(game, need, &heap, &value) ||
                    (search_within(game, &heap, 1, &meter, error) &&
                     rules_peek(game, need, &heap, &value))) &&
                   (buffer_push(&values, value_for(need, value)) || fail_memory(error));
    }
    size_t count = buffer_count(&values);
    period->searched_to = larger(period->searched_to, count - (count > 0));
    searched = (searched || (error->status == GRUNDY_OUT_OF_REACH && count > 0)) &&
               (guess(buffer_numbers(&values), count, period) || fail_memory(error));
    buffer_free(&values);
    return searched;
}
