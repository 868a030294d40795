#include "automata/solve.h"

#include <stdlib.h>

/* Adds the digits of these variables to the letters. Returns how many places they need. */
static unsigned spell_letters(const struct automaton *automaton, uint64_t variables,
                              const uint128 *numbers, uint32_t *letters)
{
    const struct digits digits = automaton->all->digits;
    unsigned longest = 0;
    for (variables &= automaton->variables; variables; variables &= variables - 1) {
        uint8_t spelled[MAX_DIGITS];
        const uint32_t weight = letter_weight(digits, automaton->variables, lowest_bit(variables));
        const unsigned length = digits_spell(digits, numbers[lowest_bit(variables)], spelled);
        for (unsigned place = 0; place < length; place++)
            letters[place] += spelled[place] * weight;
        longest = (unsigned)larger(longest, length);
    }
    return longest;
}

bool automaton_accepts(const struct automaton *automaton, const uint128 numbers[NVARIABLES])
{
    uint32_t letters[MAX_DIGITS] = {0};
    uint32_t state = 0;
    for (unsigned place = spell_letters(automaton, UINT64_MAX, numbers, letters); place-- > 0;)
        state = automaton_step(automaton, state, letters[place]);
    return automaton->accepts[state];
}

/* Depth first, with the least digits first. */
struct hunt {
    const struct automaton *automaton;
    uint32_t known[MAX_DIGITS], least[MAX_DIGITS], chosen[MAX_DIGITS]; /* parts of letters */
    uint32_t *choices, nchoices;
    uint8_t *has_failed; /* a bit by place and state */
};

/* `is_tight`: the digits so far are those of the least number that is allowed. */
static bool finish_from(struct hunt *hunt, unsigned nleft, uint32_t state, bool is_tight)
{
    const struct automaton *automaton = hunt->automaton;
    if (nleft == 0 || state == automaton->dead)
        return automaton->accepts[state];
    const unsigned place = nleft - 1;
    const size_t index = (size_t)place * automaton->nstates + state;
    if (hunt->has_failed[index / 8] >> index % 8 & 1)
        return false;
    for (uint32_t i = 0; i < hunt->nchoices; i++) {
        const uint32_t choice = hunt->chosen[place] = hunt->choices[i];
        if ((!is_tight || choice >= hunt->least[place]) &&
            finish_from(hunt, place, automaton_step(automaton, state, hunt->known[place] + choice),
                        is_tight && choice == hunt->least[place]))
            return true;
    }
    hunt->has_failed[index / 8] |= (uint8_t)(!is_tight << index % 8);
    return false;
}

static void list_choices(struct hunt *hunt, uint64_t unknown)
{
    const struct digits digits = hunt->automaton->all->digits;
    for (hunt->nchoices = 1; unknown; unknown &= unknown - 1, hunt->nchoices *= digits.radix) {
        const uint32_t weight =
            letter_weight(digits, hunt->automaton->variables, lowest_bit(unknown));
        for (uint32_t i = hunt->nchoices; i < hunt->nchoices * digits.radix; i++)
            hunt->choices[i] = hunt->choices[i - hunt->nchoices] + weight;
    }
}

static uint128 number_chosen(const struct hunt *hunt, unsigned variable, unsigned length)
{
    const struct digits digits = hunt->automaton->all->digits;
    const uint32_t weight = letter_weight(digits, hunt->automaton->variables, variable);
    struct prefix number = {0};
    while (length-- > 0)
        number = prefix_with(digits, number, hunt->chosen[length] / weight % digits.radix);
    return (uint128)number.value;
}

enum solution automaton_solve(const struct automaton *automaton, uint64_t unknown,
                              uint128 numbers[NVARIABLES])
{
    struct hunt hunt = {.automaton = automaton};
    const bool is_lone = count_bits(unknown) == 1;
    unknown &= automaton->variables;
    const unsigned length = (unsigned)larger(
        larger(spell_letters(automaton, ~unknown, numbers, hunt.known),
               spell_letters(automaton, is_lone ? unknown : 0, numbers, hunt.least)),
        digits_spell(automaton->all->digits, UINT64_MAX, (uint8_t[MAX_DIGITS]){0}));
    hunt.choices = calloc(1, automaton->nletters * sizeof *hunt.choices +
                                 (size_t)length * automaton->nstates / 8 + 1);
    if (!hunt.choices)
        return SOLVER_LACKS_MEMORY;
    hunt.has_failed = (uint8_t *)(hunt.choices + automaton->nletters);
    list_choices(&hunt, unknown);
    const bool is_solved = finish_from(&hunt, length, 0, true);
    for (; is_solved && unknown; unknown &= unknown - 1)
        numbers[lowest_bit(unknown)] = number_chosen(&hunt, lowest_bit(unknown), length);
    free(hunt.choices);
    return is_solved ? SOLVED : NO_SOLUTION;
}
