#include "games/rules/formula/formula.h"

#include <stdlib.h>

#include "automata/solve.h"

enum { SOLVING_STEPS = 4000 };

struct formula *formula_open(struct digits digits, struct meter *meter, uint64_t max_nbytes,
                             grundy_error *error)
{
    struct formula *formula = calloc(1, sizeof *formula);
    if (formula)
        formula->all = (struct automata){digits, meter, max_nbytes, .error = error};
    else
        fail_memory(error);
    return formula;
}

static void free_moves(struct line_moves *moves)
{
    for (unsigned i = 0; i <= moves->nloops; i++)
        automaton_free(moves->wins[i]);
    for (unsigned i = 0; moves->results && i < moves->nresults; i++)
        automaton_free(moves->results[i]);
    automaton_free(moves->legal);
    free(moves->results);
    *moves = (struct line_moves){0};
}

void formula_close(struct formula *formula)
{
    if (!formula)
        return;
    for (size_t i = 0; i < formula->nlines; i++)
        free_moves(&formula->moves[i]);
    free(formula->moves);
    function_close(&formula->function);
    automaton_free(formula->claim.automaton);
    free(formula);
}

/* The line, with some of its results as the variables from moves->first_result on. */
static struct automaton *with_results(struct automata *all, const struct line *line, unsigned first,
                                      unsigned count, uint64_t kept)
{
    struct line copy = line_copy(line);
    for (unsigned i = first; i < first + count; i++) {
        const unsigned name = line_new_variable(all, &copy);
        facts_add(&copy.facts, automaton_equal(all, line->results[i], linear_variable(name)));
        kept |= variable_bit(name);
    }
    return facts_join(all, &copy.facts, kept);
}

static bool make_moves(const struct lines *lines, const struct line *line, struct claim claim,
                       struct line_moves *moves)
{
    struct automata *all = lines->all;
    uint64_t kept = counter_bits(lines->width);
    *moves = (struct line_moves){line->nloops, line->nresults, line->nvariables,
                                 .results = calloc(line->nresults + 1, sizeof(struct automaton *))};
    if (!moves->results)
        return fail_memory(all->error);
    moves->legal = with_results(all, line, 0, line->nresults, kept);
    for (unsigned i = 0; i < line->nloops; i++)
        kept |= variable_bit(moves->loops[i] = line->loops[i]);
    for (unsigned i = 0; i < line->nresults; i++)
        if (!(moves->results[i] = with_results(all, line, i, 1, kept)))
            return false;
    struct line copy = line_copy(line);
    line_add_claim(lines, &copy, claim);
    moves->wins[line->nloops] = facts_join(all, &copy.facts, kept | variable_bit(OPTION_VALUE));
    for (unsigned i = line->nloops; i-- > 0;)
        moves->wins[i] =
            automaton_hide(automaton_keep(moves->wins[i + 1]), variable_bit(line->loops[i]));
    return moves->wins[0];
}

/* A line without these automata has its options listed, which is all that one without loops needs.
 */
bool formula_finish(struct formula *formula, const struct lines *lines)
{
    const struct automata *all = &formula->all;
    formula->width = lines->width;
    formula->moves = calloc(lines->count + 1, sizeof *formula->moves);
    if (!formula->moves)
        return fail_memory(all->error);
    formula->nlines = lines->count;
    for (size_t i = 0; i < lines->count; i++) {
        if (lines->list[i].nloops == 0 ||
            make_moves(lines, &lines->list[i], formula->claim, &formula->moves[i]))
            continue;
        if (all->error->status != GRUNDY_OUT_OF_REACH)
            return false;
        free_moves(&formula->moves[i]);
    }
    return function_open(&formula->function, formula->claim.automaton, lines->width);
}

bool formula_value(const struct formula *formula, const uint64_t *component, uint64_t *value)
{
    for (unsigned i = 0; i < formula->width; i++)
        if (component[i] > INT64_MAX)
            return false;
    const uint128 found = function_at(&formula->function, component);
    if (formula->claim.kind != FORMULA_OF_PLACES) {
        *value = formula->claim.kind == FORMULA_OF_LOSSES ? !found : (uint64_t)found;
        return found <= UINT64_MAX;
    }
    if (found != FUNCTION_OVERFLOW)
        *value = digits_spell(formula->all.digits, found, (uint8_t[MAX_DIGITS]){0}) - 1;
    return found != FUNCTION_OVERFLOW;
}

struct listing {
    const struct line_moves *moves;
    uint128 numbers[NVARIABLES];
    const struct option_taker *taker;
    struct meter *meter;
    grundy_error *error;
};

/* For an unknown that is sure to have a number. */
static bool check_solved(enum solution solution, uint128 number, grundy_error *error)
{
    return solution == SOLVER_LACKS_MEMORY
               ? fail_memory(error)
               : (solution == SOLVED && number <= INT64_MAX) ||
                     fail(error, GRUNDY_OUT_OF_REACH,
                          "a winning move has a number of 2^63 or more");
}

static bool show_results(struct listing *listing)
{
    const struct line_moves *moves = listing->moves;
    uint128 *result = &listing->numbers[moves->first_result];
    uint64_t after[MAX_MOVE_NUMBERS];
    for (unsigned i = 0; i < moves->nresults; i++) {
        *result = 0;
        enum solution solution =
            automaton_solve(moves->results[i], variable_bit(moves->first_result), listing->numbers);
        if (!check_solved(solution, *result, listing->error))
            return false;
        after[i] = (uint64_t)*result;
    }
    return listing->taker->take_one(listing->taker->context, after, moves->nresults);
}

/* The rounds of the loops before this one are such that some move can finish them. */
static bool list_from(struct listing *listing, unsigned loop)
{
    const struct line_moves *moves = listing->moves;
    if (loop == moves->nloops)
        return show_results(listing);
    uint128 *round = &listing->numbers[moves->loops[loop]];
    for (*round = 0;; ++*round) {
        const bool is_first = *round == 0;
        enum solution solution = automaton_solve(
            moves->wins[loop + 1], variable_bit(moves->loops[loop]), listing->numbers);
        if (solution == NO_SOLUTION && !is_first)
            return true;
        if (!meter_spend(listing->meter, SOLVING_STEPS * (1 + moves->nresults), listing->error) ||
            !check_solved(solution, 0, listing->error) || !list_from(listing, loop + 1))
            return false;
    }
}

bool formula_each_option(const struct formula *formula, size_t line, const uint64_t *component,
                         uint64_t target, const struct option_taker *taker, struct meter *meter,
                         grundy_error *error)
{
    struct listing listing = {&formula->moves[line], .taker = taker, meter, error};
    const bool has_places = formula->claim.kind == FORMULA_OF_PLACES;
    for (unsigned i = 0; i < formula->width; i++)
        listing.numbers[i] = component[i];
    listing.numbers[OPTION_VALUE] =
        has_places ? digits_weight(formula->all.digits, target) : target;
    return !automaton_accepts(listing.moves->wins[0], listing.numbers) || list_from(&listing, 0);
}

bool formula_allows(const struct formula *formula, size_t line, const uint64_t *component,
                    const uint64_t *after)
{
    const struct line_moves *moves = &formula->moves[line];
    uint128 numbers[NVARIABLES] = {0};
    for (unsigned i = 0; i < formula->width; i++)
        numbers[i] = component[i];
    for (unsigned i = 0; i < moves->nresults; i++)
        numbers[moves->first_result + i] = after[i];
    return automaton_accepts(moves->legal, numbers);
}
