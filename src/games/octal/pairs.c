/*
 * Two things can be wrong. A losing element may have a losing option, which one heap and one other
 * element show. Or a winning one may have none; the fewer its options, the likelier that is. So a
 * pair can be dropped if its element had an earlier pair whose options are among its own.
 */
#include "games/octal/quotient.h"

#include <stdlib.h>
#include <string.h>

#define NO_PAIR UINT32_MAX

struct pair {
    uint32_t element, previous; /* the last earlier pair of that element */
    struct lineage lineage;
    uint64_t options[];
};

struct pairs {
    size_t nwords, pair_nbytes;
    struct buffer list;
    uint32_t *latest; /* by element */
    uint64_t *losing; /* as a set */
    /* Of the heap being added: */
    uint64_t *heap_options;
    uint16_t *listed_options;
    size_t nlisted;
};

static struct pair *pair_at(const struct pairs *pairs, size_t index)
{
    return (void *)(pairs->list.bytes + index * pairs->pair_nbytes);
}

static size_t count_pairs(const struct pairs *pairs)
{
    return pairs->list.nbytes / pairs->pair_nbytes;
}

static void include(uint64_t *set, uint32_t element)
{
    set[element / 64] |= UINT64_C(1) << element % 64;
}

struct pairs *pairs_open(const struct monoid *monoid, struct effort *effort)
{
    size_t nwords = (monoid->order + 63) / 64;
    struct pairs *pairs = malloc(sizeof *pairs);
    if (!effort_got(effort, pairs))
        return NULL;
    *pairs = (struct pairs){nwords,
                            sizeof(struct pair) + nwords * sizeof(uint64_t),
                            .latest = malloc(monoid->order * sizeof *pairs->latest),
                            .losing = calloc(nwords, sizeof *pairs->losing),
                            .heap_options = calloc(nwords, sizeof *pairs->heap_options),
                            .listed_options = calloc(monoid->order, sizeof *pairs->listed_options)};
    struct pair *empty = buffer_reserve(&pairs->list, pairs->pair_nbytes);
    if (!effort_got(effort, empty && pairs->latest && pairs->losing && pairs->heap_options &&
                                pairs->listed_options)) {
        pairs_close(pairs);
        return NULL;
    }
    memset(empty, 0, pairs->list.nbytes = pairs->pair_nbytes);
    for (uint32_t element = 0; element < monoid->order; element++) {
        pairs->latest[element] = NO_PAIR;
        if (monoid->loses[element])
            include(pairs->losing, element);
    }
    return pairs;
}

void pairs_close(struct pairs *pairs)
{
    if (!pairs)
        return;
    buffer_free(&pairs->list);
    free(pairs->latest);
    free(pairs->losing);
    free(pairs->heap_options);
    free(pairs->listed_options);
    free(pairs);
}

struct listing {
    struct pairs *pairs;
    const struct monoid *monoid;
};

static void note_option(void *context, uint32_t a, uint32_t b)
{
    const struct listing *listing = context;
    struct pairs *pairs = listing->pairs;
    const uint16_t *elements = monoid_elements(listing->monoid);
    uint32_t element = monoid_times(listing->monoid, elements[a], elements[b]);
    if (!(pairs->heap_options[element / 64] >> element % 64 & 1))
        pairs->listed_options[pairs->nlisted++] = (uint16_t)element;
    include(pairs->heap_options, element);
}

/* The least element that makes a loss with the heap, and with one of its options too; else the
 * order. */
static uint32_t first_double_loss(const struct pairs *pairs, const struct monoid *monoid,
                                  uint32_t own)
{
    for (uint32_t other = 0; other < monoid->order; other++)
        for (size_t i = 0; monoid->loses[monoid_times(monoid, other, own)] && i < pairs->nlisted;
             i++)
            if (monoid->loses[monoid_times(monoid, other, pairs->listed_options[i])])
                return other;
    return monoid->order;
}

static void multiply(const struct pairs *pairs, const struct monoid *monoid,
                     const struct pair *pair, uint32_t own, struct pair *product)
{
    product->element = monoid_times(monoid, pair->element, own);
    memset(product->options, 0, pairs->nwords * sizeof *product->options);
    for (size_t i = 0; i < pairs->nlisted; i++)
        include(product->options, monoid_times(monoid, pairs->listed_options[i], pair->element));
    for (size_t word = 0; word < pairs->nwords; word++)
        for (uint64_t bits = pair->options[word]; bits; bits &= bits - 1)
            include(product->options,
                    monoid_times(monoid, (uint32_t)(64 * word + lowest_bit(bits)), own));
}

/* A pair without options is only ever like itself. */
static bool is_needless(const struct pairs *pairs, const struct pair *pair, uint64_t *nproducts)
{
    for (uint32_t at = pairs->latest[pair->element]; at != NO_PAIR;
         at = pair_at(pairs, at)->previous) {
        const uint64_t *earlier = pair_at(pairs, at)->options;
        uint64_t extra = 0;
        uint64_t any = 0;
        uint64_t missing = 0;
        for (size_t word = 0; word < pairs->nwords && !extra; word++) {
            extra |= earlier[word] & ~pair->options[word];
            missing |= pair->options[word] & ~earlier[word];
            any |= earlier[word];
        }
        *nproducts += 2;
        if (!extra && (any || !missing))
            return true;
    }
    return false;
}

static bool is_misjudged(const struct pairs *pairs, const struct monoid *monoid,
                         const struct pair *pair)
{
    uint64_t any = 0;
    uint64_t losses = 0;
    for (size_t word = 0; word < pairs->nwords; word++) {
        any |= pair->options[word];
        losses |= pair->options[word] & pairs->losing[word];
    }
    return monoid->loses[pair->element] != (any && !losses);
}

/* Leaves a misjudged pair as the last one. */
static enum test add_products(struct pairs *pairs, const struct monoid *monoid, uint32_t heap,
                              struct effort *effort)
{
    for (size_t i = 0; i < count_pairs(pairs); i++) {
        uint64_t nproducts = 8 + 2 * pairs->nlisted + monoid->order / 8;
        struct pair *product = buffer_reserve(&pairs->list, pairs->pair_nbytes);
        if (!effort_got(effort, product) ||
            !effort_fits(effort, pairs->list.nbytes <= effort->settings->max_memory_nbytes / 2))
            return TEST_GAVE_UP;
        multiply(pairs, monoid, pair_at(pairs, i), monoid_elements(monoid)[heap], product);
        bool is_wrong = is_misjudged(pairs, monoid, product);
        if (is_wrong || !is_needless(pairs, product, &nproducts)) {
            product->lineage = (struct lineage){(uint32_t)i, heap};
            product->previous = pairs->latest[product->element];
            pairs->latest[product->element] = (uint32_t)count_pairs(pairs);
            pairs->list.nbytes += pairs->pair_nbytes;
        }
        if (is_wrong || !effort_spend(effort, nproducts))
            return is_wrong ? TEST_FAILED : TEST_GAVE_UP;
    }
    return TEST_PASSED;
}

static void drop_from(struct pairs *pairs, size_t count)
{
    for (; count_pairs(pairs) > count; pairs->list.nbytes -= pairs->pair_nbytes) {
        const struct pair *last = pair_at(pairs, count_pairs(pairs) - 1);
        pairs->latest[last->element] = last->previous;
    }
}

static int compare_falling(const void *a, const void *b)
{
    return compare_numbers(b, a);
}

static bool precedes(const struct buffer *a, const struct buffer *b)
{
    for (size_t i = 0; i < smaller(buffer_count(a), buffer_count(b)); i++)
        if (buffer_numbers(a)[i] != buffer_numbers(b)[i])
            return buffer_numbers(a)[i] < buffer_numbers(b)[i];
    return a->nbytes < b->nbytes;
}

/* A double loss may need larger heaps than this one; then it is the failure of a later heap. */
static bool list_double_loss(const struct monoid *monoid, uint32_t other, uint32_t heap,
                             struct buffer *position)
{
    bool listed = buffer_push(position, heap);
    for (; listed && other > 0; other = monoid->lineages[other].parent)
        listed = buffer_push(position, monoid->lineages[other].heap);
    if (listed)
        qsort(position->bytes, buffer_count(position), sizeof(uint64_t), compare_falling);
    return listed;
}

static void keep_lesser(struct buffer *failure, struct buffer *position)
{
    if (!failure->nbytes || precedes(position, failure)) {
        struct buffer old = *failure;
        *failure = *position;
        *position = old;
    }
    position->nbytes = 0;
}

enum test pairs_add_heap(struct pairs *pairs, const struct monoid *monoid, uint32_t heap,
                         struct buffer *failure, struct effort *effort)
{
    const size_t count = count_pairs(pairs);
    memset(pairs->heap_options, 0, pairs->nwords * sizeof *pairs->heap_options);
    pairs->nlisted = 0;
    each_remainder(effort->rules, heap, note_option, &(struct listing){pairs, monoid});
    uint32_t other = first_double_loss(pairs, monoid, monoid_elements(monoid)[heap]);
    if (!effort_spend(effort, heap + other * (pairs->nlisted / 4 + 1)))
        return TEST_GAVE_UP;
    if (other < monoid->order && !failure)
        return TEST_FAILED;
    struct buffer position = {0};
    bool listed = other == monoid->order || list_double_loss(monoid, other, heap, &position);
    if (position.nbytes)
        keep_lesser(failure, &position);
    enum test test = add_products(pairs, monoid, heap, effort);
    for (size_t at = count_pairs(pairs) - 1; listed && failure && test == TEST_FAILED && at > 0;
         at = pair_at(pairs, at)->lineage.parent)
        listed = buffer_push(&position, pair_at(pairs, at)->lineage.heap);
    if (position.nbytes)
        keep_lesser(failure, &position);
    buffer_free(&position);
    if (test != TEST_PASSED)
        drop_from(pairs, count);
    return effort_got(effort, listed) ? test : TEST_GAVE_UP;
}
