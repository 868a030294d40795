/*
 * The proof. Let D be the most that a move takes from a counter. A position outside the box with
 * sides preperiod + period + D folds into it with the same legal moves and the same option values.
 * So a formula that obeys the mex rule on the box obeys it everywhere, and since the game ends,
 * only the Grundy function does that.
 */
#include "games/vector/formula.h"

#include <stdlib.h>
#include <string.h>

enum { SMALL_COUNTERS = 128, MAX_MOVES_TRIED = 1 << 20 };

static inline uint64_t index_of(const struct formula *formula, unsigned width,
                                const uint64_t *position)
{
    uint64_t index = 0;
    for (unsigned i = 0; i < width; i++) {
        const struct axis *axis = &formula->axes[i];
        uint64_t alike = axis->start + rough_remainder_by(formula->cycles[i].period, position[i]);
        index += axis->offsets[smaller(position[i], alike)];
    }
    return index;
}

uint16_t formula_at(const struct formula *formula, const uint64_t *position)
{
    return formula->values[index_of(formula, formula->width, position)];
}

static inline __attribute__((always_inline)) void
look_up_with_width(const struct formula *restrict formula, unsigned width,
                   const uint64_t *restrict numbers, size_t npositions, uint64_t *restrict xors)
{
    uint64_t sum = xors[0];
    size_t n = 0;
    /* Compilers would load these anew for each position. */
    const uint16_t *values = formula->values;
    const uint32_t *offsets[MAX_WIDTH];
    bool has_preperiod = false;
    for (unsigned i = 0; i < width; i++) {
        offsets[i] = formula->axes[i].offsets;
        has_preperiod |= formula->cycles[i].preperiod > 0;
    }
    /* Files whose counters are all small need no remainders. */
    for (; n < npositions; n++, numbers += width) {
        uint64_t any = 0;
        uint64_t index = 0;
        for (unsigned i = 0; i < width; i++)
            any |= numbers[i];
        if (any >= SMALL_COUNTERS)
            break;
        for (unsigned i = 0; i < width; i++)
            index += offsets[i][numbers[i]];
        xors[n + 1] = sum ^= values[index];
    }
    /* Without preperiods, a remainder alone says where a counter belongs. */
    for (; n < npositions && !has_preperiod; n++, numbers += width) {
        uint64_t index = 0;
        for (unsigned i = 0; i < width; i++)
            index += offsets[i][rough_remainder_by(formula->cycles[i].period, numbers[i])];
        xors[n + 1] = sum ^= values[index];
    }
    for (; n < npositions; n++, numbers += width)
        xors[n + 1] = sum ^= formula->values[index_of(formula, width, numbers)];
}

void formula_look_up(const struct formula *formula, const uint64_t *numbers, size_t npositions,
                     uint64_t *xors)
{
    /* The commonest widths get loops of their own, which compilers unroll. */
    if (formula->width == 4)
        look_up_with_width(formula, 4, numbers, npositions, xors);
    else if (formula->width == 2)
        look_up_with_width(formula, 2, numbers, npositions, xors);
    else
        look_up_with_width(formula, formula->width, numbers, npositions, xors);
}

bool formula_narrow_table(const struct formula *formula, struct narrow_table *table)
{
    _Static_assert((int)MAX_WIDTH <= NARROW_MAX_WIDTH, "each counter has an axis");
    *table = (struct narrow_table){.values = formula->values,
                                   .value_nbytes = sizeof *formula->values,
                                   .width = formula->width};
    uint64_t stride = 1;
    for (unsigned i = formula->width; i-- > 0; stride *= cycle_length(formula->cycles[i]))
        table->axes[i] = cycle_axis(formula->cycles[i], stride);
    return formula_size(formula) <= UINT16_MAX;
}

static bool lay_axes(struct formula *formula)
{
    uint64_t stride = 1;
    for (unsigned i = formula->width; i-- > 0; stride *= cycle_length(formula->cycles[i])) {
        struct axis *axis = &formula->axes[i];
        struct cycle cycle = formula->cycles[i];
        axis->start = (cycle_length(cycle) - 1) / cycle.period.value * cycle.period.value;
        uint64_t count = larger(axis->start + 2 * cycle.period.value, SMALL_COUNTERS);
        axis->offsets = malloc(count * sizeof *axis->offsets);
        if (!axis->offsets)
            return false;
        for (uint64_t counter = 0; counter < count; counter++)
            axis->offsets[counter] = (uint32_t)(stride * cycle_fold(cycle, counter));
    }
    return true;
}

void formula_corner(const struct formula *formula, uint64_t *corner)
{
    for (unsigned i = 0; i < formula->width; i++)
        corner[i] = cycle_length(formula->cycles[i]) - 1;
}

uint64_t formula_size(const struct formula *formula)
{
    uint64_t size = 1;
    for (unsigned i = 0; i < formula->width; i++)
        size = saturating_multiply(size, cycle_length(formula->cycles[i]));
    return size;
}

typedef uint16_t entry_fn(const void *context, const uint64_t *position);

static bool fill_with(struct formula *formula, entry_fn *entry, const void *context,
                      grundy_error *error)
{
    uint16_t *next = formula->values = malloc(formula_size(formula) * sizeof *next);
    if (!next || !lay_axes(formula)) {
        formula_free(formula);
        return fail_memory(error);
    }
    uint64_t corner[MAX_WIDTH] = {0};
    uint64_t position[MAX_WIDTH] = {0};
    formula_corner(formula, corner);
    do
        *next++ = (uint16_t)value_for(formula->need, entry(context, position));
    while (box_next(formula->width, corner, position));
    return true;
}

static uint16_t table_entry(const void *table, const uint64_t *position)
{
    return vector_table_at(table, position);
}

static uint16_t formula_entry(const void *formula, const uint64_t *position)
{
    return formula_at(formula, position);
}

bool formula_fill(struct formula *formula, const struct vector_table *table, grundy_error *error)
{
    return fill_with(formula, table_entry, table, error);
}

struct played_formula {
    const struct formula *outcomes;
    const struct vector_rules *rules;
};

static uint16_t first_winning_move(const void *context, const uint64_t *position)
{
    const struct played_formula *played = context;
    uint64_t option[MAX_WIDTH] = {0};
    for (size_t move = 0; move < played->rules->nmoves; move++)
        if (vector_move(played->rules, move, position, option) &&
            !formula_at(played->outcomes, option))
            return (uint16_t)(move + 1);
    return 0;
}

bool formula_of_moves(struct formula *moves, const struct formula *outcomes,
                      const struct vector_rules *rules, grundy_error *error)
{
    *moves = (struct formula){.width = outcomes->width};
    for (unsigned i = 0; i < moves->width; i++)
        moves->cycles[i] =
            (struct cycle){outcomes->cycles[i].preperiod + vector_most_taken(rules, i),
                           outcomes->cycles[i].period};
    return formula_size(moves) > MAX_MOVES_TRIED / rules->nmoves ||
           fill_with(moves, first_winning_move, &(struct played_formula){outcomes, rules}, error);
}

struct counter_of {
    const struct formula *formula;
    unsigned counter;
};

static bool outcomes_repeat(const void *context, struct cycle cycle)
{
    const struct counter_of *of = context;
    uint64_t corner[MAX_WIDTH] = {0};
    uint64_t position[MAX_WIDTH] = {0};
    formula_corner(of->formula, corner);
    do {
        uint64_t folded[MAX_WIDTH];
        memcpy(folded, position, sizeof folded);
        folded[of->counter] = cycle_fold(cycle, position[of->counter]);
        if (!formula_at(of->formula, position) != !formula_at(of->formula, folded))
            return false;
    } while (box_next(of->formula->width, corner, position));
    return true;
}

bool formula_of_outcomes(struct formula *outcomes, const struct formula *values,
                         grundy_error *error)
{
    *outcomes = (struct formula){.width = values->width, .need = NEED_OUTCOME};
    for (unsigned i = 0; i < values->width; i++)
        outcomes->cycles[i] =
            cycle_tighten(values->cycles[i], outcomes_repeat, &(struct counter_of){values, i});
    return fill_with(outcomes, formula_entry, values, error);
}

uint64_t formula_proof_box(const struct formula *formula, const struct vector_rules *rules,
                           uint64_t *corner)
{
    uint64_t npositions = 1;
    formula_corner(formula, corner);
    for (unsigned i = 0; i < formula->width; i++) {
        corner[i] += vector_most_taken(rules, i);
        npositions = saturating_multiply(npositions, corner[i] + 1);
    }
    return npositions;
}

bool formula_is_proved(const struct formula *formula, const struct vector_rules *rules,
                       struct game *game)
{
    struct option_values options = {0};
    uint64_t corner[MAX_WIDTH] = {0};
    uint64_t position[MAX_WIDTH] = {0};
    formula_proof_box(formula, rules, corner);
    do {
        if (is_cancelled(&game->settings.observer))
            return false;
        game->nsteps += vector_position_steps(rules);
        options.round++;
        for (size_t move = 0; move < rules->nmoves; move++) {
            uint64_t option[MAX_WIDTH] = {0};
            if (vector_move(rules, move, position, option))
                options_add(&options, formula_at(formula, option));
        }
        if (vector_ends_in_win(rules, position))
            options_add(&options, 0);
        if (formula_at(formula, position) != value_for(formula->need, options_mex(&options)))
            return false;
    } while (box_next(formula->width, corner, position));
    return true;
}

uint32_t formula_modulus(const struct formula *formula)
{
    uint64_t modulus = 1;
    for (unsigned i = 0; i < formula->width; i++) {
        uint64_t multiple = modulus;
        while (remainder_by(formula->cycles[i].period, multiple) != 0)
            multiple += modulus;
        modulus = multiple;
    }
    return (uint32_t)modulus;
}

void formula_free(struct formula *formula)
{
    free(formula->values);
    formula->values = NULL;
    for (size_t i = 0; i < MAX_WIDTH; i++) {
        free(formula->axes[i].offsets);
        formula->axes[i].offsets = NULL;
    }
}
