#include "automata/logic.h"

#include <stdlib.h>
#include <string.h>

/* A bit for each pair of verdicts that is accepted: the first counts 2, and the second 1. */
enum joint { BOTH = 8, EITHER = 14, JUST_ONE = 6 };

/* By letter of `variables`: the letter that an automaton reads, if its variable v is names[v]. */
static uint32_t *map_letters(const struct automaton *a, const uint8_t *names, uint64_t variables,
                             uint32_t nletters)
{
    const struct digits digits = a->all->digits;
    uint32_t *letters = calloc(nletters, sizeof *letters);
    for (uint32_t count = 1; letters && variables;
         variables &= variables - 1, count *= digits.radix) {
        uint32_t weight = 0;
        for (uint64_t own = a->variables; own; own &= own - 1)
            if ((names ? names[lowest_bit(own)] : lowest_bit(own)) == lowest_bit(variables))
                weight += letter_weight(digits, a->variables, lowest_bit(own));
        for (uint32_t i = count; i < count * digits.radix; i++)
            letters[i] = letters[i - count] + weight;
    }
    if (!letters)
        fail_memory(a->all->error);
    return letters;
}

static struct automaton *product(const struct automaton *a, const struct automaton *b,
                                 enum joint joint)
{
    struct builder builder;
    builder_open(&builder, a->all, a->variables | b->variables, &(uint64_t){0}, 1);
    uint32_t *of_a =
        builder.failed ? NULL : map_letters(a, NULL, builder.variables, builder.nletters);
    uint32_t *of_b = of_a ? map_letters(b, NULL, builder.variables, builder.nletters) : NULL;
    builder.failed = !of_b;
    uint64_t dead = UINT64_MAX; /* under BOTH, the first pair of which one is dead serves for all */
    for (const uint64_t *key = NULL; of_b && (key = builder_next(&builder));) {
        const uint32_t in_a = (uint32_t)(*key >> 32);
        const uint32_t in_b = (uint32_t)*key;
        builder_accept(&builder, joint >> (2 * a->accepts[in_a] + b->accepts[in_b]) & 1);
        for (uint32_t letter = 0; letter < builder.nletters; letter++) {
            const uint32_t to_a = automaton_step(a, in_a, of_a[letter]);
            const uint32_t to_b = automaton_step(b, in_b, of_b[letter]);
            uint64_t pair = (uint64_t)to_a << 32 | to_b;
            if (joint == BOTH && (to_a == a->dead || to_b == b->dead))
                pair = dead = dead == UINT64_MAX ? pair : dead;
            builder_step(&builder, &pair, 1);
        }
    }
    free(of_a);
    free(of_b);
    return builder_close(&builder);
}

static struct automaton *join(struct automaton *a, struct automaton *b, enum joint joint)
{
    struct automaton *joined = a && b ? product(a, b, joint) : NULL;
    automaton_free(a);
    automaton_free(b);
    return joined;
}

struct automaton *automaton_and(struct automaton *a, struct automaton *b)
{
    return join(a, b, BOTH);
}

/* Fibonacci digits with two 1s in a row are no number, and no automaton may accept them. */
static struct automaton *only_numbers(struct automaton *a, uint64_t variables)
{
    for (; a && a->all->digits.is_fibonacci && variables; variables &= variables - 1) {
        struct automaton *number = automaton_new(a->all, variable_bit(lowest_bit(variables)), 3);
        if (number) {
            memcpy(number->steps, (uint32_t[]){0, 1, 0, 2, 2, 2}, 6 * sizeof(uint32_t));
            number->accepts[0] = number->accepts[1] = true;
            number->dead = 2;
        }
        a = automaton_and(a, number);
    }
    return a;
}

struct automaton *automaton_always(struct automata *all, uint64_t variables, bool accepts)
{
    struct automaton *always = automaton_new(all, variables, 1);
    if (always) {
        always->accepts[0] = accepts;
        always->dead = accepts ? NO_STATE : 0;
    }
    return only_numbers(always, variables);
}

struct automaton *automaton_or(struct automaton *a, struct automaton *b)
{
    const uint64_t unshared = a && b ? a->variables ^ b->variables : 0;
    return only_numbers(join(a, b, EITHER), unshared);
}

struct automaton *automaton_xor(struct automaton *a, struct automaton *b)
{
    const uint64_t unshared = a && b ? a->variables ^ b->variables : 0;
    return only_numbers(join(a, b, JUST_ONE), unshared);
}

struct automaton *automaton_not(struct automaton *a)
{
    return a ? automaton_xor(a, automaton_always(a->all, a->variables, true)) : NULL;
}

struct automaton *automaton_rename(struct automaton *a, const uint8_t names[NVARIABLES])
{
    if (!a)
        return NULL;
    uint64_t variables = 0;
    for (uint64_t own = a->variables; own; own &= own - 1)
        variables |= variable_bit(names[lowest_bit(own)]);
    struct builder builder;
    builder_open(&builder, a->all, variables, &(uint64_t){0}, 1);
    uint32_t *letters = builder.failed ? NULL : map_letters(a, names, variables, builder.nletters);
    builder.failed = !letters;
    for (const uint64_t *state = NULL; letters && (state = builder_next(&builder));) {
        builder_accept(&builder, a->accepts[*state]);
        for (uint32_t letter = 0; letter < builder.nletters; letter++)
            builder_step(&builder,
                         &(uint64_t){automaton_step(a, (uint32_t)*state, letters[letter])}, 1);
    }
    free(letters);
    automaton_free(a);
    return builder_close(&builder);
}

/* Adds to `to` the live states that a letter leads to, with any digit that counts `weight`. */
static bool step_set(const struct automaton *a, const uint64_t *from, uint32_t letter,
                     uint32_t weight, uint64_t *to)
{
    const unsigned radix = a->all->digits.radix;
    uint64_t added = 0;
    letter = letter / weight * weight * radix + letter % weight;
    for (uint32_t word = 0; word < (a->nstates + 63) / 64; word++) {
        for (uint64_t states = from[word]; states; states &= states - 1) {
            for (unsigned digit = 0; digit < radix; digit++) {
                const uint32_t next =
                    automaton_step(a, 64 * word + lowest_bit(states), letter + digit * weight);
                const uint64_t bit = (uint64_t)(next != a->dead) << next % 64;
                added |= bit & ~to[next / 64];
                to[next / 64] |= bit;
            }
            meter_charge(a->all->meter, 6 * radix);
        }
    }
    return added;
}

/* The hidden number may be longer than the others, so it may have begun while they were zeros. */
static struct automaton *hide_one(const struct automaton *a, unsigned variable)
{
    const uint32_t weight = letter_weight(a->all->digits, a->variables, variable);
    const size_t nwords = (a->nstates + 63) / 64;
    uint64_t *set = calloc(nwords, sizeof *set);
    if (!set) {
        fail_memory(a->all->error);
        return NULL;
    }
    for (*set = 1; step_set(a, set, 0, weight, set);)
        continue;
    struct builder builder;
    builder_open(&builder, a->all, a->variables & ~variable_bit(variable), set, nwords);
    for (const uint64_t *key = NULL; (key = builder_next(&builder));) {
        bool accepts = false;
        for (size_t word = 0; word < nwords; word++)
            for (uint64_t states = key[word]; states; states &= states - 1)
                accepts |= a->accepts[64 * word + lowest_bit(states)];
        builder_accept(&builder, accepts);
        for (uint32_t letter = 0; letter < builder.nletters; letter++) {
            step_set(a, key, letter, weight, memset(set, 0, nwords * sizeof *set));
            builder_step(&builder, set, nwords);
        }
    }
    free(set);
    return builder_close(&builder);
}

struct automaton *automaton_hide(struct automaton *a, uint64_t variables)
{
    if (a && !(a->variables & ~variables)) {
        struct automata *all = a->all;
        bool is_empty = false;
        return automaton_test_empty(a, &is_empty) ? automaton_always(all, 0, !is_empty) : NULL;
    }
    while (a && a->variables & variables) {
        struct automaton *hidden = hide_one(a, highest_bit(a->variables & variables));
        automaton_free(a);
        a = hidden;
    }
    return a;
}

bool automaton_test_empty(struct automaton *a, bool *is_empty)
{
    if (!a)
        return false;
    *is_empty = a->dead == 0;
    automaton_free(a);
    return true;
}

static size_t count_facts(const struct facts *facts)
{
    return facts->list.nbytes / sizeof(struct automaton *);
}

static struct automaton **list_of(const struct facts *facts)
{
    return buffer_items(&facts->list);
}

void facts_add(struct facts *facts, struct automaton *fact)
{
    if (fact && (buffer_append(&facts->list, &fact, sizeof(struct automaton *)) ||
                 fail_memory(fact->all->error)))
        return;
    facts->failed = true;
    automaton_free(fact);
}

struct facts facts_copy(const struct facts *facts)
{
    struct facts copy = {.failed = facts->failed};
    for (size_t i = 0; i < count_facts(facts); i++)
        facts_add(&copy, automaton_keep(list_of(facts)[i]));
    return copy;
}

void facts_free(struct facts *facts)
{
    for (size_t i = 0; i < count_facts(facts); i++)
        automaton_free(list_of(facts)[i]);
    buffer_free(&facts->list);
}

/* The variables of the facts that have any of these. */
static uint64_t neighbours_of(const struct facts *facts, uint64_t variables)
{
    uint64_t neighbours = 0;
    for (size_t i = 0; i < count_facts(facts); i++)
        neighbours |= list_of(facts)[i]->variables & variables ? list_of(facts)[i]->variables : 0;
    return neighbours;
}

/* Takes out the facts that have no variable but these, and joins them. */
static struct automaton *join_within(struct automata *all, struct facts *facts, uint64_t variables)
{
    struct automaton **list = list_of(facts);
    struct automaton *joined = automaton_always(all, 0, true);
    size_t nleft = 0;
    for (size_t i = 0; i < count_facts(facts); i++) {
        if (list[i]->variables & ~variables)
            list[nleft++] = list[i];
        else
            joined = automaton_and(joined, list[i]);
    }
    facts->list.nbytes = nleft * sizeof(struct automaton *);
    return joined;
}

struct automaton *facts_join(struct automata *all, struct facts *facts, uint64_t kept)
{
    for (uint64_t hidden = 0;
         !facts->failed && (hidden = neighbours_of(facts, UINT64_MAX) & ~kept);) {
        uint64_t fewest = UINT64_MAX;
        for (; hidden; hidden &= hidden - 1) {
            const uint64_t neighbours = neighbours_of(facts, variable_bit(lowest_bit(hidden)));
            fewest = count_bits(neighbours) < count_bits(fewest) ? neighbours : fewest;
        }
        struct automaton *joined = join_within(all, facts, fewest);
        facts_add(facts, automaton_hide(joined, ~kept & ~neighbours_of(facts, UINT64_MAX)));
    }
    struct automaton *joined = facts->failed ? NULL : join_within(all, facts, UINT64_MAX);
    facts_free(facts);
    return joined;
}
