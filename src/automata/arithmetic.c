#include "automata/arithmetic.h"

#include <assert.h>
#include <stdlib.h>

/* A running sum needs states in proportion to the constant, so a larger one is read as a number. */
enum { MAX_SUMMED_CONSTANT = 32 };

struct linear linear_add(struct linear a, int64_t factor, struct linear b)
{
    a.is_too_large |= b.is_too_large ||
                      __builtin_add_overflow(a.constant, (int128)factor * b.constant, &a.constant);
    for (size_t i = 0; i < COUNT_OF(a.factors); i++)
        a.is_too_large |=
            __builtin_add_overflow(a.factors[i], (int128)factor * b.factors[i], &a.factors[i]);
    return a;
}

uint64_t linear_variables(const struct linear *linear)
{
    uint64_t variables = 0;
    for (unsigned i = 0; i < COUNT_OF(linear->factors); i++)
        variables |= linear->factors[i] ? variable_bit(i) : 0;
    return variables;
}

struct sum_test {
    uint64_t variables;
    int64_t factors[NVARIABLES], constant;
    bool wants_zero; /* else at most zero */
};

static int64_t sum_of_letter(struct digits digits, const struct sum_test *test, uint32_t letter)
{
    int64_t sum = 0;
    for (uint64_t rest = test->variables; rest; rest &= rest - 1, letter /= digits.radix)
        sum += test->factors[lowest_bit(rest)] * (letter % digits.radix);
    return sum;
}

/* The state is the sum of the digits so far. Past a bound, no later ones can change its sign. */
static struct automaton *run_sum(struct automata *all, const struct sum_test *test)
{
    const struct digits digits = all->digits;
    int64_t bound = llabs(test->constant);
    for (size_t i = 0; i < NVARIABLES; i++)
        bound += (digits.is_fibonacci ? 2 : 1) * llabs(test->factors[i]);
    struct builder builder;
    builder_open(&builder, all, test->variables, (uint64_t[]){0, 0}, 2);
    for (const uint64_t *key = NULL; (key = builder_next(&builder));) {
        const struct prefix sum = {(int64_t)key[0], (int64_t)key[1]};
        builder_accept(&builder, test->wants_zero ? sum.value + test->constant == 0
                                                  : sum.value + test->constant <= 0);
        for (uint32_t letter = 0; letter < builder.nletters; letter++) {
            struct prefix next = prefix_with(digits, sum, sum_of_letter(digits, test, letter));
            const int128 other = digits.is_fibonacci ? next.lower : next.value;
            const int sign =
                (next.value > bound && other > bound) - (next.value < -bound && other < -bound);
            if (sign)
                next.value = next.lower = sign * (2 * bound + 1);
            builder_step(&builder, (uint64_t[]){(uint64_t)next.value, (uint64_t)next.lower}, 2);
        }
    }
    return automaton_and(builder_close(&builder), automaton_always(all, test->variables, true));
}

static struct automaton *compare(struct automata *all, struct linear linear, bool wants_zero)
{
    struct sum_test test = {linear_variables(&linear), .constant = linear.constant, wants_zero};
    const uint64_t magnitude = magnitude_of(linear.constant);
    if (linear.is_too_large) {
        fail(all->error, GRUNDY_OUT_OF_REACH, "a factor is too large for an automaton");
        return NULL;
    }
    for (size_t i = 0; i < COUNT_OF(linear.factors); i++)
        test.factors[i] = linear.factors[i];
    if (magnitude <= MAX_SUMMED_CONSTANT)
        return run_sum(all, &test);
    const uint64_t spare = variable_bit(SPARE_VARIABLE);
    test.variables |= spare;
    test.factors[SPARE_VARIABLE] = linear.constant < 0 ? -1 : 1;
    test.constant = 0;
    struct automaton *constant = automaton_of_tuples(all, spare, &magnitude, 1);
    return automaton_hide(automaton_and(run_sum(all, &test), constant), spare);
}

struct automaton *automaton_equal(struct automata *all, struct linear a, struct linear b)
{
    return compare(all, linear_add(a, -1, b), true);
}

struct automaton *automaton_at_most(struct automata *all, struct linear a, struct linear b)
{
    return compare(all, linear_add(a, -1, b), false);
}

struct automaton *automaton_less(struct automata *all, struct linear a, struct linear b)
{
    return automaton_at_most(all, linear_add(a, 1, linear_constant(1)), b);
}

struct automaton *automaton_bitwise(struct automata *all, unsigned truths, unsigned a, unsigned b,
                                    unsigned result)
{
    assert(all->digits.radix == 2 && !all->digits.is_fibonacci && truths % 2 == 0);
    struct automaton *rule = automaton_new(all, 7, 2);
    for (uint32_t letter = 0; rule && letter < 8; letter++) {
        rule->steps[letter] = (truths >> letter % 4 & 1) != letter / 4;
        rule->steps[8 + letter] = rule->accepts[0] = true;
    }
    return automaton_rename(rule, (uint8_t[NVARIABLES]){(uint8_t)b, (uint8_t)a, (uint8_t)result});
}

/* A tree of the tuples' beginnings. State 1 is dead, so the others begin with their rows full of
 * it. */
struct automaton *automaton_of_tuples(struct automata *all, uint64_t variables,
                                      const uint64_t *tuples, size_t count)
{
    const unsigned width = count_bits(variables);
    uint8_t digits[MAX_DIGITS];
    uint64_t bits = 0;
    for (size_t i = 0; i < count * width; i++)
        bits |= tuples[i];
    const unsigned length = digits_spell(all->digits, bits, digits);
    struct automaton *tree = automaton_new(all, variables, 2 + saturating_multiply(count, length));
    for (size_t i = 1; tree && i < (size_t)tree->nstates * tree->nletters; i++)
        tree->steps[i] = 1;
    for (uint32_t i = 0, nused = 2; tree && i < count; i++) {
        uint32_t letters[MAX_DIGITS] = {0};
        uint32_t state = 0;
        for (unsigned j = width; j-- > 0;) {
            digits_spell(all->digits, tuples[(size_t)i * width + j], digits);
            for (unsigned place = 0; place < length; place++)
                letters[place] = letters[place] * all->digits.radix + digits[place];
        }
        for (unsigned place = length; place-- > 0;) {
            uint32_t *step = &tree->steps[(size_t)state * tree->nletters + letters[place]];
            state = *step = *step == 1 ? nused++ : *step;
        }
        tree->accepts[state] = true;
    }
    return automaton_minimise(tree);
}

struct automaton *automaton_is_weight(struct automata *all, unsigned variable)
{
    struct automaton *weight = automaton_new(all, variable_bit(variable), 3);
    for (uint32_t state = 0; weight && state < 3; state++) {
        weight->accepts[state] = state == 1;
        for (uint32_t digit = 0; digit < weight->nletters; digit++)
            weight->steps[state * weight->nletters + digit] = (uint32_t)smaller(state + digit, 2);
    }
    return automaton_minimise(weight);
}
