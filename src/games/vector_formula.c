/*
 * The proof. Let D be the most that a move takes from a counter. A position outside the box with
 * sides preperiod + period + D folds into it with the same legal moves and the same option values.
 * So a formula that obeys the mex rule on the box obeys it everywhere, and since the game ends,
 * only the Grundy function does that.
 */
#include "games/vector_formula.h"

#include <stdlib.h>

void formula_corner(const struct formula *formula, uint64_t *corner)
{
    for (unsigned i = 0; i < formula->width; i++)
        corner[i] = cycle_length(formula->cycles[i]) - 1;
}

uint64_t formula_size(const struct formula *formula)
{
    uint64_t size = 1;
    for (unsigned i = 0; i < formula->width; i++)
        size *= cycle_length(formula->cycles[i]);
    return size;
}

bool formula_fill(struct formula *formula, const struct vector_table *table, grundy_error *error)
{
    uint16_t *next = formula->values = malloc(formula_size(formula) * sizeof *next);
    if (!next)
        return fail_memory(error);
    uint64_t corner[MAX_WIDTH] = {0};
    uint64_t position[MAX_WIDTH] = {0};
    formula_corner(formula, corner);
    do
        *next++ = value_for(formula->need, vector_table_at(table, position));
    while (box_next(formula->width, corner, position));
    return true;
}

uint64_t formula_proof_box(const struct formula *formula, const struct vector_rules *rules,
                           uint64_t *corner)
{
    uint64_t npositions = 1;
    formula_corner(formula, corner);
    for (unsigned i = 0; i < formula->width; i++) {
        int32_t least = 0;
        for (size_t move = 0; move < rules->nmoves; move++)
            if (rules->moves[move][i] < least)
                least = rules->moves[move][i];
        corner[i] += (uint64_t)-least;
        npositions = saturating_multiply(npositions, corner[i] + 1);
    }
    return npositions;
}

bool formula_is_proved(const struct formula *formula, const struct vector_rules *rules)
{
    struct option_values options = {0};
    uint64_t corner[MAX_WIDTH] = {0};
    uint64_t position[MAX_WIDTH] = {0};
    formula_proof_box(formula, rules, corner);
    do {
        options.round++;
        for (size_t move = 0; move < rules->nmoves; move++) {
            uint64_t option[MAX_WIDTH] = {0};
            if (vector_move(rules, move, position, option))
                options_add(&options, formula_at(formula, option));
        }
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
}
