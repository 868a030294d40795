/*
 * The result's high digits may depend on the arguments' low ones, so it takes two passes. The first
 * follows the set of states that some result would lead to. Just one of the last set accepts, and
 * the second pass goes back from there. Each takes several digits to a look-up.
 */
#include "automata/function.h"

#include <assert.h>
#include <stdlib.h>

enum {
    MAX_SET = UINT16_MAX,
    MAX_LETTERS = 4096,
    MAX_ORIGINS = 1 << 14,
    MAX_SINGLE_ORIGINS = 1 << 23
};

/* The sets, for one digit at a time. */
struct subsets {
    const struct automaton *automaton;
    uint32_t nletters, ndigits; /* of the arguments, and of the result */
    struct hash_table found;
    struct buffer members, starts; /* all sets in a row, and where each begins */
    struct buffer steps;           /* by set and letter */
    struct buffer next;
    uint32_t largest;
};

struct subset {
    const uint64_t *states;
    size_t count;
};

static struct subset subset_at(const struct subsets *subsets, uint64_t index)
{
    const uint64_t *starts = buffer_numbers(&subsets->starts);
    return (struct subset){buffer_numbers(&subsets->members) + starts[index],
                           starts[index + 1] - starts[index]};
}

static uint32_t step_with(const struct subsets *subsets, uint64_t state, uint32_t letter,
                          uint32_t digit)
{
    return automaton_step(subsets->automaton, (uint32_t)state, letter + digit * subsets->nletters);
}

static size_t index_of(const uint64_t *states, size_t count, uint64_t state)
{
    size_t index = 0;
    while (index < count && states[index] != state)
        index++;
    return index;
}

static bool add_next(struct subsets *subsets, uint32_t state)
{
    struct buffer *next = &subsets->next;
    meter_charge(subsets->automaton->all->meter, 20 + buffer_count(next));
    return state == subsets->automaton->dead ||
           index_of(buffer_numbers(next), buffer_count(next), state) < buffer_count(next) ||
           buffer_push(next, state);
}

/* Makes `next` a set, unless it is one, and appends its index to the steps. */
static bool add_set(struct subsets *subsets)
{
    const uint64_t *states = buffer_numbers(&subsets->next);
    const size_t count = buffer_count(&subsets->next);
    const struct hash_entry *entry = hash_table_find(&subsets->found, states, count);
    subsets->next.nbytes = 0;
    subsets->largest = (uint32_t)larger(subsets->largest, count);
    return buffer_push(&subsets->steps, entry ? entry->value : subsets->found.count) &&
           (entry ||
            (hash_table_add(&subsets->found, states, count, (uint32_t)subsets->found.count) &&
             buffer_append(&subsets->members, states, count * sizeof *states) &&
             buffer_push(&subsets->starts, buffer_count(&subsets->members))));
}

/* The first set has all that the result's digits lead to while the arguments' are zeros. */
static bool add_first_set(struct subsets *subsets, struct function *function)
{
    function->heads = calloc(subsets->automaton->nstates, sizeof *function->heads);
    bool added =
        function->heads && buffer_push(&subsets->starts, 0) && buffer_push(&subsets->next, 0);
    for (size_t i = 0; added && i < buffer_count(&subsets->next); i++) {
        for (uint32_t digit = 0; added && digit < subsets->ndigits; digit++) {
            const size_t count = buffer_count(&subsets->next);
            added =
                add_next(subsets, step_with(subsets, buffer_numbers(&subsets->next)[i], 0, digit));
            if (buffer_count(&subsets->next) > count)
                function->heads[count] = saturating_add(
                    saturating_multiply(function->heads[i], subsets->ndigits), digit);
        }
    }
    added = added && add_set(subsets);
    subsets->steps.nbytes = 0;
    return added;
}

static bool find_subsets(struct subsets *subsets, struct function *function)
{
    const struct automata *all = subsets->automaton->all;
    bool added = add_first_set(subsets, function);
    for (size_t set = 0; added && set < subsets->found.count; set++) {
        if (subsets->largest > MAX_SET ||
            subsets->found.count * subsets->nletters * subsets->largest > MAX_SINGLE_ORIGINS)
            return fail(all->error, GRUNDY_OUT_OF_REACH, "an automaton has too many states");
        if (!meter_spend(all->meter, 100 * subsets->nletters, all->error))
            return false;
        for (uint32_t letter = 0; added && letter < subsets->nletters; letter++) {
            const struct subset from = subset_at(subsets, set);
            for (size_t i = 0; added && i < from.count * subsets->ndigits; i++)
                added = add_next(subsets, step_with(subsets, from.states[i / subsets->ndigits],
                                                    letter, (uint32_t)(i % subsets->ndigits)));
            qsort(buffer_items(&subsets->next), buffer_count(&subsets->next), sizeof(uint64_t),
                  compare_numbers);
            added = added && add_set(subsets);
        }
    }
    return added || fail_memory(all->error);
}

/* Fills in the step from a set by several digits of each argument, which `letter` has side by side.
 */
static void compose(const struct subsets *subsets, struct function *function, uint32_t first_set,
                    uint32_t letter)
{
    const unsigned radix = function->digits.radix;
    const size_t at = (size_t)first_set * function->nletters + letter;
    uint32_t letters[16] = {0};
    uint64_t sets[COUNT_OF(letters) + 1];
    for (uint32_t i = 0, weight = 1; i < function->narguments; i++, weight *= radix)
        for (unsigned place = 0; place < function->nplaces; place++, letter /= radix)
            letters[place] += letter % radix * weight;
    sets[function->nplaces] = first_set;
    for (unsigned place = function->nplaces; place-- > 0;)
        sets[place] =
            buffer_numbers(&subsets->steps)[sets[place + 1] * subsets->nletters + letters[place]];
    function->steps[at] = (uint32_t)*sets * function->nletters;
    for (size_t member = 0; function->origins && member < subset_at(subsets, *sets).count;
         member++) {
        struct origin origin = {(uint16_t)member, 0};
        for (uint32_t place = 0, weight = 1; place < function->nplaces; place++, weight *= radix) {
            const uint64_t state = subset_at(subsets, sets[place]).states[origin.member];
            const uint64_t *from = subset_at(subsets, sets[place + 1]).states;
            uint32_t i = 0;
            while (step_with(subsets, from[i / radix], letters[place], i % radix) != state)
                i++;
            origin = (struct origin){(uint16_t)(i / radix),
                                     (uint16_t)(origin.digits + i % radix * weight)};
        }
        function->origins[at * function->stride + member] = origin;
    }
}

static bool fill_tables(const struct subsets *subsets, struct function *function)
{
    const size_t nsets = function->nsets = (uint32_t)subsets->found.count;
    uint64_t base = function->digits.radix;
    function->stride = subsets->largest;
    for (function->nletters = subsets->nletters;
         (size_t)function->nletters * subsets->nletters <=
         smaller(MAX_LETTERS, MAX_ORIGINS / larger(nsets * function->stride, 1));
         function->nletters *= subsets->nletters, function->nplaces++)
        base *= function->digits.radix;
    function->base = divisor_of(base);
    const size_t nsteps = nsets * function->nletters;
    function->steps = calloc(nsteps + 1, sizeof *function->steps);
    function->accepted = calloc(nsets + 1, sizeof *function->accepted);
    function->origins = subsets->ndigits > 1
                            ? calloc(nsteps * function->stride + 1, sizeof *function->origins)
                            : NULL;
    if (!function->steps || !function->accepted || (subsets->ndigits > 1 && !function->origins))
        return fail_memory(subsets->automaton->all->error);
    for (uint32_t set = 0; set < nsets; set++) {
        const struct subset subset = subset_at(subsets, set);
        for (size_t i = 0; i < subset.count; i++)
            if (subsets->automaton->accepts[subset.states[i]])
                function->accepted[set] = (uint16_t)(i + 1);
        for (uint32_t letter = 0; letter < function->nletters; letter++)
            compose(subsets, function, set, letter);
    }
    return true;
}

bool function_open(struct function *function, const struct automaton *automaton,
                   unsigned narguments)
{
    const struct digits digits = automaton->all->digits;
    const bool has_result = count_bits(automaton->variables) > narguments;
    assert(narguments <= MAX_ARGUMENTS &&
           count_bits(automaton->variables) == narguments + has_result);
    struct subsets subsets = {automaton, .ndigits = has_result ? digits.radix : 1};
    subsets.nletters = automaton->nletters / subsets.ndigits;
    *function = (struct function){digits, narguments, .nplaces = 1};
    const bool opened = find_subsets(&subsets, function) && fill_tables(&subsets, function);
    hash_table_free(&subsets.found);
    buffer_free(&subsets.members);
    buffer_free(&subsets.starts);
    buffer_free(&subsets.steps);
    buffer_free(&subsets.next);
    if (!opened)
        function_close(function);
    return opened;
}

void function_close(struct function *function)
{
    free(function->steps);
    free(function->origins);
    free(function->accepted);
    free(function->heads);
    *function = (struct function){0};
}

/* Takes `count` Fibonacci digits, as bits, from the place that is worth weights[0] down. */
static inline uint64_t take_fibonacci(uint64_t *number, uint64_t weights[2], unsigned count)
{
    uint64_t bits = 0;
#pragma GCC unroll 64
    for (unsigned i = 0; i < count; i++) {
        uint64_t rest = 0;
        const bool is_less = __builtin_sub_overflow(*number, weights[0], &rest);
        *number = is_less ? *number : rest;
        bits = 2 * bits + is_less;
        weights[1] = weights[0] - weights[1];
        weights[0] -= weights[1];
    }
    return ~bits << (64 - count) >> (64 - count);
}

/* A number's Fibonacci digits as bits, and back. */
static uint128 fibonacci_bits(uint64_t number)
{
    uint64_t weights[] = {7540113804746346429, 4660046610375530309}; /* the last below 2^63 */
    const uint128 high = take_fibonacci(&number, weights, 91 - 64);
    return high << 64 | take_fibonacci(&number, weights, 64);
}

static uint128 fibonacci_value(uint128 bits)
{
    struct prefix number = {0};
    for (unsigned place = 128; place-- > 0;)
        number = prefix_with((struct digits){2, true}, number, (int)(bits >> place) & 1);
    return (uint128)number.value;
}

/* Writes a letter for each look-up, from the lowest. Returns how many there are. */
static unsigned spell_letters(const struct function *function, const uint64_t *arguments,
                              uint32_t *letters)
{
    const uint64_t base = function->base.value;
    unsigned length = 0;
    for (uint32_t i = 0, weight = 1; i < function->narguments; i++, weight *= (uint32_t)base) {
        unsigned count = 0;
        if (function->digits.is_fibonacci)
            for (uint128 rest = fibonacci_bits(arguments[i]); rest;
                 rest >>= function->nplaces, count++)
                letters[count] =
                    (count < length ? letters[count] : 0) + (uint32_t)(rest & (base - 1)) * weight;
        for (uint64_t rest = function->digits.is_fibonacci ? 0 : arguments[i], high = 0; rest;
             rest = high, count++) {
            high = function->digits.radix == 2 ? rest >> function->nplaces
                                               : quotient_by(function->base, rest);
            letters[count] =
                (count < length ? letters[count] : 0) + (uint32_t)(rest - high * base) * weight;
        }
        length = (unsigned)larger(length, count);
    }
    return length;
}

uint128 function_at(const struct function *function, const uint64_t *arguments)
{
    uint32_t path[MAX_DIGITS];
    const unsigned length = spell_letters(function, arguments, path);
    uint32_t set = 0;
    for (unsigned i = length; i-- > 0; set = function->steps[path[i]])
        path[i] += set;
    uint32_t member = function->accepted[set / function->nletters];
    if (!function->origins)
        return member;
    assert(member > 0);
    member--;
    uint128 result = 0;
    uint128 weight = 1;
    for (unsigned i = 0; i < length; i++, weight *= function->base.value) {
        const struct origin origin = function->origins[(size_t)path[i] * function->stride + member];
        result += weight * origin.digits;
        member = origin.member;
    }
    const uint64_t head = function->heads[member];
    if (head &&
        (head == UINT64_MAX || __builtin_mul_overflow(weight, head, &weight) || weight >> 126))
        return FUNCTION_OVERFLOW;
    result += head ? weight : 0;
    return function->digits.is_fibonacci ? fibonacci_value(result) : result;
}
