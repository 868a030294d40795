#include "automata/automaton.h"

#include <stdlib.h>
#include <string.h>

/* A guess that is wrong makes huge automata, and should not use up the whole budget. */
enum { MAX_STEPS = 1 << 22, STEP_STEPS = 40, REFINING_STEPS = 5 };

static uint64_t count_letters(struct digits digits, uint64_t variables)
{
    uint64_t count = 1;
    for (; variables; variables &= variables - 1)
        count = saturating_multiply(count, digits.radix);
    return count;
}

uint32_t letter_weight(struct digits digits, uint64_t variables, unsigned variable)
{
    return (uint32_t)count_letters(digits, variables & (variable_bit(variable) - 1));
}

static size_t nbytes_of(uint64_t nstates, uint64_t nletters)
{
    return sizeof(struct automaton) + nstates * (nletters * sizeof(uint32_t) + sizeof(bool));
}

static bool has_room(const struct automata *all, uint64_t nsteps, uint64_t nbytes)
{
    if (nsteps > MAX_STEPS)
        return fail(all->error, GRUNDY_OUT_OF_REACH, "an automaton has too many states");
    return all->nbytes + nbytes <= all->max_nbytes ||
           fail(all->error, GRUNDY_OUT_OF_REACH, "the automata do not fit in --max-memory");
}

struct automaton *automaton_new(struct automata *all, uint64_t variables, uint64_t nstates)
{
    const uint64_t nletters = count_letters(all->digits, variables);
    const uint64_t nsteps = saturating_multiply(nstates, nletters);
    if (!has_room(all, nsteps, nbytes_of(nstates, nletters)) ||
        !meter_spend(all->meter, 300 + nsteps, all->error))
        return NULL;
    struct automaton *made = calloc(1, nbytes_of(nstates, nletters));
    if (!made) {
        fail_memory(all->error);
        return NULL;
    }
    *made = (struct automaton){all,
                               1,
                               variables,
                               (uint32_t)nstates,
                               (uint32_t)nletters,
                               NO_STATE,
                               (bool *)(made->steps + nsteps)};
    all->nbytes += nbytes_of(nstates, nletters);
    return made;
}

struct automaton *automaton_keep(struct automaton *automaton)
{
    if (automaton)
        automaton->nowners++;
    return automaton;
}

void automaton_free(struct automaton *automaton)
{
    if (!automaton || --automaton->nowners > 0)
        return;
    automaton->all->nbytes -= nbytes_of(automaton->nstates, automaton->nletters);
    free(automaton);
}

/* Moore's method: states start in two classes, which are split until their rows agree. */
struct classes {
    const struct automaton *automaton;
    uint32_t *of, *finer; /* by state */
    uint32_t *firsts;     /* by class: its first state */
    uint32_t *slots;      /* a table of the finer classes, each plus 1 */
    size_t nslots;
};

static bool have_same_row(const struct classes *classes, uint32_t a, uint32_t b)
{
    const struct automaton *automaton = classes->automaton;
    bool same = classes->of[a] == classes->of[b];
    for (uint32_t letter = 0; same && letter < automaton->nletters; letter++)
        same = classes->of[automaton_step(automaton, a, letter)] ==
               classes->of[automaton_step(automaton, b, letter)];
    return same;
}

/* Rows are compared where they lie, since copies of them as keys would double the memory. */
static uint32_t refine(struct classes *classes)
{
    const struct automaton *automaton = classes->automaton;
    uint32_t count = 0;
    memset(classes->slots, 0, classes->nslots * sizeof *classes->slots);
    for (uint32_t state = 0; state < automaton->nstates; state++) {
        uint64_t hash = classes->of[state];
        for (uint32_t letter = 0; letter < automaton->nletters; letter++)
            hash =
                hash * 0x9e3779b97f4a7c15 + classes->of[automaton_step(automaton, state, letter)];
        uint32_t *slot = NULL;
        for (hash = hash * 0x9e3779b97f4a7c15 >> 32;; hash++) {
            slot = &classes->slots[hash & (classes->nslots - 1)];
            if (!*slot || have_same_row(classes, state, classes->firsts[*slot - 1]))
                break;
        }
        if (!*slot) {
            classes->firsts[count] = state;
            *slot = ++count;
        }
        classes->finer[state] = *slot - 1;
    }
    memcpy(classes->of, classes->finer, automaton->nstates * sizeof *classes->of);
    return count;
}

static struct automaton *merge(const struct classes *classes, uint32_t count)
{
    const struct automaton *old = classes->automaton;
    struct automaton *merged = automaton_new(old->all, old->variables, count);
    for (uint32_t state = 0; merged && state < count; state++) {
        uint32_t *row = merged->steps + (size_t)state * old->nletters;
        bool is_dead = !(merged->accepts[state] = old->accepts[classes->firsts[state]]);
        for (uint32_t letter = 0; letter < old->nletters; letter++) {
            row[letter] = classes->of[automaton_step(old, classes->firsts[state], letter)];
            is_dead &= row[letter] == state;
        }
        merged->dead = is_dead ? state : merged->dead;
    }
    return merged;
}

struct automaton *automaton_minimise(struct automaton *automaton)
{
    if (!automaton)
        return NULL;
    const struct automata *all = automaton->all;
    const size_t nstates = automaton->nstates;
    const size_t nslots = (size_t)4 << highest_bit(nstates);
    uint32_t *memory = calloc(3 * nstates + nslots, sizeof *memory);
    bool goes_on = memory || fail_memory(all->error);
    struct automaton *least = NULL;
    for (size_t state = 0; memory && state < nstates; state++)
        memory[state] = automaton->accepts[state];
    for (uint32_t count = 0, before = 0; memory && goes_on; before = count) {
        struct classes classes = {
            automaton, memory, memory + nstates, memory + 2 * nstates, memory + 3 * nstates,
            nslots};
        count = refine(&classes);
        least = count == before ? merge(&classes, count) : NULL;
        goes_on = count != before &&
                  meter_spend(all->meter, REFINING_STEPS * nstates * (automaton->nletters + 6),
                              all->error);
    }
    free(memory);
    automaton_free(automaton);
    return least;
}

/* Returns the key's state. */
static uint32_t find_state(struct builder *builder, const uint64_t *key, size_t count)
{
    struct hash_table *states = &builder->states;
    const struct hash_entry *entry = hash_table_find(states, key, count);
    if (entry || builder->failed)
        return entry ? entry->value : 0;
    const uint64_t nsteps = (states->count + 1) * builder->nletters;
    builder->failed =
        !has_room(builder->all, nsteps,
                  3 * nsteps * sizeof(uint32_t) + hash_table_next_nbytes(states, count)) ||
        !(hash_table_add(states, key, count, (uint32_t)states->count) ||
          fail_memory(builder->all->error));
    return (uint32_t)states->count - 1;
}

void builder_open(struct builder *builder, struct automata *all, uint64_t variables,
                  const uint64_t *start, size_t count)
{
    *builder = (struct builder){
        all, variables,
        .nletters = (uint32_t)smaller(count_letters(all->digits, variables), MAX_STEPS + 1)};
    find_state(builder, start, count);
}

const uint64_t *builder_next(struct builder *builder)
{
    const struct buffer *entries = &builder->states.entries;
    grundy_error *error = builder->all->error;
    if (builder->failed || builder->offset == entries->nbytes)
        return NULL;
    const struct hash_entry *entry = (const void *)(entries->bytes + builder->offset);
    const size_t nbytes = entry->count * sizeof *entry->numbers;
    builder->offset += sizeof *entry + nbytes;
    builder->key.nbytes = 0;
    builder->failed =
        !meter_spend(builder->all->meter, (STEP_STEPS + nbytes) * builder->nletters, error) ||
        !((buffer_append(&builder->key, entry->numbers, nbytes) &&
           buffer_reserve(&builder->accepts, 1) &&
           buffer_reserve(&builder->steps, builder->nletters * sizeof(uint32_t))) ||
          fail_memory(error));
    return builder->failed ? NULL : buffer_numbers(&builder->key);
}

void builder_accept(struct builder *builder, bool accepts)
{
    builder->accepts.bytes[builder->accepts.nbytes++] = (char)accepts;
}

bool builder_step(struct builder *builder, const uint64_t *key, size_t count)
{
    const size_t nstates = builder->states.count;
    const uint32_t state = find_state(builder, key, count);
    memcpy(builder->steps.bytes + builder->steps.nbytes, &state, sizeof state);
    builder->steps.nbytes += sizeof state;
    return builder->states.count > nstates;
}

struct automaton *builder_close(struct builder *builder)
{
    struct automaton *made =
        builder->failed ? NULL
                        : automaton_new(builder->all, builder->variables, builder->states.count);
    if (made) {
        memcpy(made->steps, builder->steps.bytes, builder->steps.nbytes);
        memcpy(made->accepts, builder->accepts.bytes, builder->accepts.nbytes);
    }
    hash_table_free(&builder->states);
    buffer_free(&builder->steps);
    buffer_free(&builder->accepts);
    buffer_free(&builder->key);
    return automaton_minimise(made);
}
