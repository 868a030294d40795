#include "games/octal/quotient.h"

#include <stdlib.h>
#include <string.h>

#include "base/hash_table.h"

enum { MAX_STATES_PER_ELEMENT = 256, MAX_GENERATORS = 64 };

#define UNSEEN UINT32_MAX

/* An old element, and the counters' readings. */
struct state {
    uint32_t element;
    uint8_t counts[MAX_COUNTERS_ATTACHED];
};

struct member {
    struct state state;
    struct lineage lineage;
    uint32_t group; /* of those that are not yet told apart */
    bool loses;
};

struct product {
    const struct monoid *monoid;
    const struct counter *counters;
    size_t ncounters;
    struct effort *effort;
    uint32_t *indexes; /* by a state's code */
    struct member *members;
    uint32_t count, ngroups;
    uint32_t generators[MAX_GENERATORS], ngenerators; /* the heaps that least positions have */
};

static struct state state_of_heap(const struct product *product, uint32_t heap)
{
    struct state state = {.element = monoid_elements(product->monoid)[heap]};
    for (size_t i = 0; i < product->ncounters; i++)
        state.counts[i] = product->counters[i].heap == heap;
    return state;
}

static struct state times(const struct product *product, struct state a, struct state b)
{
    a.element = monoid_times(product->monoid, a.element, b.element);
    for (size_t i = 0; i < product->ncounters; i++) {
        uint32_t top = product->counters[i].top;
        uint32_t sum = (uint32_t)a.counts[i] + b.counts[i];
        a.counts[i] = (uint8_t)(sum <= top ? sum : top - (sum - top) % 2);
    }
    return a;
}

static uint32_t *index_of(const struct product *product, struct state state)
{
    size_t code = state.element;
    for (size_t i = 0; i < product->ncounters; i++)
        code = code * (product->counters[i].top + 1) + state.counts[i];
    return &product->indexes[code];
}

/* Heap by heap, each member times that heap, so they come in the order of their least positions. */
static bool list_members(struct product *product)
{
    product->members[product->count++] = (struct member){0};
    *index_of(product, product->members->state) = 0;
    for (uint32_t heap = 1; heap < monoid_nheaps(product->monoid); heap++) {
        const struct state own = state_of_heap(product, heap);
        if (*index_of(product, own) != UNSEEN)
            continue;
        if (!effort_fits(product->effort, product->ngenerators < MAX_GENERATORS))
            return false;
        product->generators[product->ngenerators++] = heap;
        for (uint32_t i = 0; i < product->count; i++) {
            struct state state = times(product, product->members[i].state, own);
            if (*index_of(product, state) != UNSEEN)
                continue;
            *index_of(product, state) = product->count;
            product->members[product->count++] = (struct member){state, .lineage = {i, heap}};
        }
    }
    return effort_spend(product->effort, (uint64_t)8 * product->count * product->ngenerators);
}

struct judging {
    const struct product *product;
    struct state rest; /* the position without the heap that moves */
    uint64_t noptions;
    bool reaches_loss;
};

static void judge_option(void *context, uint32_t a, uint32_t b)
{
    struct judging *judging = context;
    const struct product *product = judging->product;
    if (judging->reaches_loss)
        return;
    struct state left = times(product, state_of_heap(product, a), state_of_heap(product, b));
    judging->noptions++;
    judging->reaches_loss =
        product->members[*index_of(product, times(product, judging->rest, left))].loses;
}

/* Options come before their position, and so are judged already. */
static bool judge_members(struct product *product)
{
    struct member *members = product->members;
    for (uint32_t i = 1; i < product->count; i++) {
        struct judging judging = {.product = product};
        struct state larger_heaps = {0};
        for (uint32_t at = i; at > 0 && !judging.reaches_loss; at = members[at].lineage.parent) {
            struct lineage lineage = members[at].lineage;
            judging.rest = times(product, larger_heaps, members[lineage.parent].state);
            if (members[lineage.parent].lineage.heap != lineage.heap)
                each_remainder(product->effort->rules, lineage.heap, judge_option, &judging);
            larger_heaps = times(product, larger_heaps, state_of_heap(product, lineage.heap));
        }
        members[i].loses = judging.noptions > 0 && !judging.reaches_loss;
        members[i].group = members[i].loses;
        if (!effort_spend(product->effort, 16 + 16 * judging.noptions))
            return false;
    }
    return true;
}

/* Parts members whose products with a heap lie in different groups. Groups go by first members. */
static bool split_groups(struct product *product, const uint32_t *products, uint32_t *groups)
{
    struct member *members = product->members;
    struct hash_table splits = {0};
    bool split = true;
    for (uint32_t i = 0; split && i < product->count; i++) {
        groups[i] = hash_table_index(&splits,
                                     (uint64_t)members[i].group << 32 | members[products[i]].group);
        split = groups[i] != UINT32_MAX;
    }
    for (uint32_t i = 0; split && i < product->count; i++)
        members[i].group = groups[i];
    product->ngroups = (uint32_t)splits.count;
    hash_table_free(&splits);
    return effort_got(product->effort, split);
}

static bool find_groups(struct product *product)
{
    struct effort *effort = product->effort;
    const size_t count = product->count;
    uint32_t *products = calloc((product->ngenerators + 1) * count, sizeof *products);
    bool found = effort_got(effort, products);
    for (size_t i = 0; found && i < product->ngenerators * count; i++)
        products[i] =
            *index_of(product, times(product, product->members[i % count].state,
                                     state_of_heap(product, product->generators[i / count])));
    product->ngroups = product->ngenerators == 0;
    for (uint32_t step = 0, nidle = 0; found && nidle < product->ngenerators; step++) {
        uint32_t before = product->ngroups;
        found = split_groups(product, products + step % product->ngenerators * count,
                             products + product->ngenerators * count) &&
                effort_spend(effort, 6 * count) &&
                effort_fits(effort, product->ngroups <= effort->max_order);
        nidle = product->ngroups == before ? nidle + 1 : 0;
    }
    free(products);
    return found;
}

static uint16_t group_of(const struct product *product, struct state state)
{
    return (uint16_t)product->members[*index_of(product, state)].group;
}

static bool build(const struct product *product, struct monoid *result)
{
    const uint32_t order = product->ngroups;
    const uint32_t nheaps = monoid_nheaps(product->monoid);
    const unsigned shift = highest_bit(2 * order - 1);
    struct state *states = malloc(order * sizeof *states);
    *result =
        (struct monoid){order, shift, calloc((size_t)order << shift, sizeof *result->products),
                        calloc(order, 1), .lineages = calloc(order, sizeof *result->lineages)};
    bool built = effort_got(product->effort,
                            states && result->products && result->loses && result->lineages &&
                                buffer_reserve(&result->elements, nheaps * sizeof(uint16_t)));
    for (uint32_t i = 0, group = 0; built && group < order; i++) {
        const struct member *member = &product->members[i];
        if (member->group != group)
            continue;
        states[group] = member->state;
        result->loses[group] = member->loses;
        result->lineages[group] =
            (struct lineage){product->members[member->lineage.parent].group, member->lineage.heap};
        for (uint32_t other = 0; other <= group; other++)
            result->products[(size_t)group << shift | other] =
                result->products[(size_t)other << shift | group] =
                    group_of(product, times(product, states[group], states[other]));
        group++;
    }
    for (uint32_t heap = 0; built && heap < nheaps; heap++)
        monoid_elements(result)[heap] = group_of(product, state_of_heap(product, heap));
    result->elements.nbytes = built ? nheaps * sizeof(uint16_t) : 0;
    free(states);
    return built && effort_spend(product->effort, (uint64_t)4 * order * order);
}

bool monoid_refine(const struct monoid *monoid, const struct counter *counters, size_t ncounters,
                   struct monoid *result, struct effort *effort)
{
    size_t nstates = monoid->order;
    *result = (struct monoid){0};
    for (size_t i = 0; i < ncounters; i++) {
        nstates *= counters[i].top + 1;
        if (!effort_fits(effort, counters[i].top <= INT8_MAX &&
                                     nstates <= (size_t)MAX_STATES_PER_ELEMENT * effort->max_order))
            return false;
    }
    struct product product = {monoid,
                              counters,
                              ncounters,
                              effort,
                              malloc(nstates * sizeof *product.indexes),
                              .members = malloc(nstates * sizeof *product.members)};
    bool refined = effort_got(effort, product.indexes && product.members);
    if (refined)
        memset(product.indexes, 0xff, nstates * sizeof *product.indexes);
    refined = refined && list_members(&product) && judge_members(&product) &&
              find_groups(&product) && build(&product, result);
    free(product.indexes);
    free(product.members);
    return refined;
}
