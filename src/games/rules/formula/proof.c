#include "games/rules/formula/proof.h"

#include <assert.h>

enum { MAX_SMALL_BITS = 5 }; /* of values that are XORed outside base 2 */

static bool is_binary(struct digits digits)
{
    return digits.radix == 2 && !digits.is_fibonacci;
}

/* Other digits have no automaton for XOR, but there is one for any finite table. */
static struct automaton *small_xor(struct automata *all, struct automaton *values)
{
    uint64_t triples[1 << 2 * MAX_SMALL_BITS][3];
    for (unsigned nbits = 1; nbits <= MAX_SMALL_BITS; nbits++) {
        bool is_bounded = false;
        struct automaton *large =
            automaton_at_most(all, linear_constant(1 << nbits), linear_variable(VALUE));
        if (!automaton_test_empty(automaton_and(large, automaton_keep(values)), &is_bounded))
            return NULL;
        for (uint64_t i = 0; is_bounded && i >> 2 * nbits == 0; i++) {
            triples[i][0] = i >> nbits;
            triples[i][1] = i % (1U << nbits);
            triples[i][2] = triples[i][0] ^ triples[i][1];
        }
        if (is_bounded)
            return automaton_of_tuples(all, 7, *triples, (size_t)1 << 2 * nbits);
    }
    fail(all->error, GRUNDY_OUT_OF_REACH, "large values can be added only in base 2");
    return NULL;
}

/* Adds the claim about one of the components that the move leaves. */
static void claim_result(const struct lines *lines, struct line *line, struct claim claim,
                         unsigned first, unsigned value)
{
    uint8_t names[NVARIABLES] = {[VALUE] = (uint8_t)value};
    for (unsigned i = 0; i < lines->width; i++)
        names[i] = (uint8_t)line_name(lines->all, line, line->results[first + i]);
    if (!line->facts.failed)
        facts_add(&line->facts, automaton_rename(automaton_keep(claim.automaton), names));
}

void line_add_claim(const struct lines *lines, struct line *line, struct claim claim)
{
    struct automata *all = lines->all;
    const unsigned width = lines->width;
    assert(line->nresults <= width || claim.kind == FORMULA_OF_VALUES);
    if (line->nresults == 0) {
        facts_add(&line->facts,
                  claim.kind == FORMULA_OF_LOSSES
                      ? automaton_always(all, 0, !claim.is_misere)
                      : automaton_equal(all, linear_variable(OPTION_VALUE),
                                        linear_constant(claim.kind == FORMULA_OF_PLACES)));
        return;
    }
    unsigned sum = line->nresults == width ? OPTION_VALUE : line_new_variable(all, line);
    claim_result(lines, line, claim, 0, sum);
    for (unsigned first = width; first < line->nresults && !line->facts.failed; first += width) {
        const unsigned value = line_new_variable(all, line);
        const unsigned next =
            first + width == line->nresults ? OPTION_VALUE : line_new_variable(all, line);
        claim_result(lines, line, claim, first, value);
        struct automaton * xor = is_binary(all->digits) ? automaton_bitwise(all, 6, 0, 1, 2)
                                                        : small_xor(all, claim.automaton);
        facts_add(&line->facts,
                  automaton_rename(xor, (uint8_t[NVARIABLES]){
                                            (uint8_t)sum, (uint8_t)value, (uint8_t)next}));
        sum = next;
    }
}

/* The components that have a move, of the kind that line_add_claim says if there is a claim. */
static struct automaton *having_moves(const struct lines *lines, const struct claim *claim,
                                      uint64_t variables)
{
    struct automaton *some = automaton_always(lines->all, variables, false);
    for (size_t i = 0; some && i < lines->count; i++) {
        struct line line = line_copy(&lines->list[i]);
        if (claim)
            line_add_claim(lines, &line, *claim);
        some = automaton_or(some, facts_join(lines->all, &line.facts, variables));
    }
    return some;
}

/* A loss has no move to a loss. In misère play it must have some move. */
static struct automaton *losses_by_rule(const struct lines *lines, struct claim claim)
{
    const uint64_t counters = counter_bits(lines->width);
    struct automaton *losses = automaton_not(having_moves(lines, &claim, counters));
    return claim.is_misere && losses ? automaton_and(losses, having_moves(lines, NULL, counters))
                                     : losses;
}

/* The value is the least that no option has. */
static struct automaton *values_by_rule(const struct lines *lines, struct claim claim)
{
    struct automata *all = lines->all;
    uint8_t names[NVARIABLES] = {[OPTION_VALUE] = VALUE};
    for (uint8_t i = 0; i < lines->width; i++)
        names[i] = i;
    struct automaton *missing = automaton_not(
        having_moves(lines, &claim, counter_bits(lines->width) | variable_bit(OPTION_VALUE)));
    if (missing && claim.kind == FORMULA_OF_PLACES)
        missing = automaton_and(missing, automaton_is_weight(all, OPTION_VALUE));
    if (!missing)
        return NULL;
    struct automaton *is_lower =
        automaton_less(all, linear_variable(OPTION_VALUE), linear_variable(VALUE));
    struct automaton *has_lower = automaton_hide(automaton_and(automaton_keep(missing), is_lower),
                                                 variable_bit(OPTION_VALUE));
    return automaton_and(automaton_rename(missing, names), automaton_not(has_lower));
}

/* The logic holds only for automata that accept nothing but numbers, with any leading zeros. */
static bool test_form(const struct lines *lines, struct claim claim, bool *is_right)
{
    struct automaton *automaton = claim.automaton;
    const uint64_t variables = claim_variables(claim.kind, lines->width);
    *is_right = automaton->variables == variables && automaton->steps[0] == 0 &&
                (claim.kind == FORMULA_OF_VALUES || !lines->has_splits) &&
                (claim.kind == FORMULA_OF_LOSSES || !claim.is_misere);
    if (!*is_right)
        return true;
    struct automaton *numbers =
        automaton_and(automaton_keep(automaton), automaton_always(lines->all, variables, true));
    return automaton_test_empty(automaton_xor(numbers, automaton_keep(automaton)), is_right);
}

bool claim_test(const struct lines *lines, struct claim claim, bool *is_right)
{
    bool has_form = false;
    *is_right = false;
    if (!test_form(lines, claim, &has_form))
        return false;
    if (!has_form)
        return true;
    struct automaton *by_rule =
        (claim.kind == FORMULA_OF_LOSSES ? losses_by_rule : values_by_rule)(lines, claim);
    return automaton_test_empty(automaton_xor(by_rule, automaton_keep(claim.automaton)), is_right);
}
