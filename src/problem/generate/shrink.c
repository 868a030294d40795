#include "problem/generate/shrink.h"

#include <stdlib.h>

#include "base/hash_table.h"
#include "problem/generate/choices.h"

/* For the tapes that are played. Most never reach the program under test. */
#define REPLAY_BUDGET (UINT64_C(200000000) * CHOICE_STEPS)
enum { REPLAY_STEPS = 1000 * CHOICE_STEPS };

struct shrinker {
    struct shrinking shrinking;
    struct drawn_input *best, next;
    struct meter meter;
    bool has_stopped, has_improved;
    struct hash_table tried; /* a digest of each text */
};

static bool is_simpler(const struct buffer *a, const struct buffer *b)
{
    return a->nbytes != b->nbytes ? a->nbytes < b->nbytes
                                  : a->nbytes && memcmp(a->bytes, b->bytes, a->nbytes) < 0;
}

static int compare_extents(const void *a, const void *b)
{
    const struct extent *x = a;
    const struct extent *y = b;
    return x->counter != y->counter ? (x->counter > y->counter) - (x->counter < y->counter)
                                    : (x->index > y->index) - (x->index < y->index);
}

static size_t count_extents(const struct drawn_input *sample)
{
    return sample->extents.nbytes / sizeof(struct extent);
}

/* A copy of the best tape to change, or NULL. */
static int64_t *begin_change(struct shrinker *shrinker)
{
    struct buffer *tape = &shrinker->next.tape;
    tape->nbytes = 0;
    grundy_error unheard; /* the best input so far stands */
    shrinker->has_stopped |=
        !meter_spend(&shrinker->meter,
                     REPLAY_STEPS + CHOICE_STEPS * buffer_count(&shrinker->best->tape), &unheard) ||
        !buffer_append(tape, shrinker->best->tape.bytes, shrinker->best->tape.nbytes);
    return shrinker->has_stopped ? NULL : tape_choices(tape);
}

static bool replay(struct shrinker *shrinker)
{
    grundy_error unheard; /* such a tape makes no input */
    return problem_sample(shrinker->shrinking.problem, shrinker->shrinking.settings, true,
                          &shrinker->next, &unheard);
}

static void adopt(struct shrinker *shrinker)
{
    struct drawn_input old = *shrinker->best;
    *shrinker->best = shrinker->next;
    shrinker->next = old;
    if (count_extents(shrinker->best) > 1)
        qsort(shrinker->best->extents.bytes, count_extents(shrinker->best), sizeof(struct extent),
              compare_extents);
}

/* Many tapes make one text, above all where a choice only ranks things. */
static bool is_untried(struct shrinker *shrinker, const struct buffer *text)
{
    struct random digest = {text->nbytes};
    for (size_t i = 0; i < text->nbytes; i++)
        digest = random_branch(digest, (unsigned char)text->bytes[i]);
    if (hash_table_find(&shrinker->tried, &digest.state, 1))
        return false;
    shrinker->has_stopped |= !hash_table_add(&shrinker->tried, &digest.state, 1, 0);
    return true;
}

static bool try_change(struct shrinker *shrinker)
{
    if (!replay(shrinker) || !is_simpler(&shrinker->next.text, &shrinker->best->text) ||
        !is_untried(shrinker, &shrinker->next.text))
        return false;
    enum trial trial =
        shrinker->shrinking.try_input(shrinker->shrinking.context, &shrinker->next.text);
    shrinker->has_stopped |= trial == TRIAL_STOPS;
    if (trial != TRIAL_FAILS)
        return false;
    adopt(shrinker);
    shrinker->has_improved = true;
    return true;
}

/* The first extent from `at` on that has another counter, or an index `distance` higher. */
static size_t skip_extents(const struct drawn_input *sample, size_t at, size_t distance)
{
    const struct extent *extents = buffer_items(&sample->extents);
    size_t end = at;
    while (end < count_extents(sample) && extents[end].counter == extents[at].counter &&
           extents[end].index - extents[at].index < distance)
        end++;
    return end;
}

/* The children of the vertices that go are given to their nearest ancestor that stays. */
static bool adopt_orphans(int64_t *choices, const struct extent *first, const struct extent *end,
                          size_t count)
{
    int64_t *heirs = calloc(count, sizeof *heirs);
    for (const struct extent *at = first; heirs && at < end; at++) {
        if (!at->has_parent)
            continue;
        int64_t *parent = &choices[at->start];
        const size_t offset = (size_t)*parent - first->index;
        if (*parent >= (int64_t)first->index && *parent > 0)
            *parent = offset < count ? heirs[offset] : *parent - (int64_t)count;
        if (at->index - first->index < count)
            heirs[at->index - first->index] = *parent;
    }
    const bool had_memory = heirs;
    free(heirs);
    return had_memory;
}

/* Extents may hold each other, as the rows of a square grid do the letters. */
static bool cut_out(struct buffer *tape, const struct extent *first, const struct extent *end)
{
    const size_t nchoices = buffer_count(tape);
    bool *goes = calloc(nchoices, sizeof *goes);
    if (!goes)
        return false;
    for (const struct extent *at = first; at < end; at++)
        for (size_t i = at->start; i < smaller(at->end, nchoices); i++)
            goes[i] = true;
    size_t nkept = 0;
    for (size_t i = 0; i < nchoices; i++)
        if (!goes[i])
            tape_choices(tape)[nkept++] = tape_choices(tape)[i];
    tape->nbytes = nkept * sizeof(int64_t);
    free(goes);
    return true;
}

/* Removes `count` rounds or items in a row, and lowers their counter to match. */
static bool try_removing(struct shrinker *shrinker, size_t at, size_t count)
{
    const struct drawn_input *best = shrinker->best;
    const struct extent *extents = buffer_items(&best->extents);
    const struct extent *first = extents + at;
    const struct extent *end = extents + skip_extents(best, at, count);
    int64_t *choices = end[-1].index - first->index == count - 1 && first->counter < first->start
                           ? begin_change(shrinker)
                           : NULL;
    return choices &&
           !__builtin_sub_overflow(choices[first->counter], count, &choices[first->counter]) &&
           adopt_orphans(choices, first, extents + skip_extents(best, at, SIZE_MAX), count) &&
           cut_out(&shrinker->next.tape, first, end) && try_change(shrinker);
}

static void remove_parts(struct shrinker *shrinker)
{
    for (size_t count = UINT64_C(1) << highest_bit(count_extents(shrinker->best) | 1); count > 0;
         count /= 2)
        for (size_t i = 0; !shrinker->has_stopped && i < count_extents(shrinker->best);)
            if (!try_removing(shrinker, i, count))
                i = skip_extents(shrinker->best, i, (count + 1) / 2);
}

static bool try_setting(struct shrinker *shrinker, size_t index, size_t count, int64_t choice)
{
    int64_t *choices = begin_change(shrinker);
    for (size_t i = index;
         choices && i < smaller(index + count, buffer_count(&shrinker->next.tape)); i++)
        choices[i] = choice;
    return choices && try_change(shrinker);
}

static int64_t choice_at(const struct shrinker *shrinker, size_t index)
{
    return index < buffer_count(&shrinker->best->tape) ? tape_choices(&shrinker->best->tape)[index]
                                                       : 0;
}

/* Small numbers first, since a fault seldom grows steadily with one; then ever smaller steps down.
 */
static void lower_choice(struct shrinker *shrinker, size_t index)
{
    enum { FEW = 8 };
    for (int64_t small = 0; small < FEW && small < choice_at(shrinker, index); small++)
        if (try_setting(shrinker, index, 1, small))
            return;
    for (int64_t step = choice_at(shrinker, index); step != 0 && !shrinker->has_stopped; step /= 2)
        if (magnitude_of(step) <= magnitude_of(choice_at(shrinker, index)))
            try_setting(shrinker, index, 1, choice_at(shrinker, index) - step);
}

/* Equal numbers often have to stay so. */
static void lower_equal_choices(struct shrinker *shrinker, size_t index)
{
    for (int64_t step = choice_at(shrinker, index); step > 0; step /= 2) {
        int64_t old = choice_at(shrinker, index);
        int64_t *choices = step <= old ? begin_change(shrinker) : NULL;
        size_t nequal = 0;
        for (size_t i = index; choices && i < buffer_count(&shrinker->next.tape); i++)
            if (choices[i] == old)
                choices[i] -= (nequal++, step);
        if (nequal > 1)
            try_change(shrinker);
    }
}

static void lower_choices(struct shrinker *shrinker)
{
    const struct buffer *tape = &shrinker->best->tape;
    for (size_t count = buffer_count(tape) / 2; count > 1; count /= 2)
        for (size_t i = 0; !shrinker->has_stopped && i < buffer_count(tape); i += count)
            try_setting(shrinker, i, count, 0);
    for (size_t i = 0; !shrinker->has_stopped && i < buffer_count(tape); i++) {
        lower_choice(shrinker, i);
        lower_equal_choices(shrinker, i);
    }
}

void shrink(struct shrinking shrinking, struct drawn_input *sample)
{
    struct shrinker shrinker = {shrinking, sample, .has_improved = true};
    shrinker.meter = (struct meter){
        .budget = REPLAY_BUDGET, .watcher = &shrinking.settings->observer, .refusal = ""};
    /* Only a replay notes which choices belong together. */
    if (begin_change(&shrinker) && replay(&shrinker) &&
        !is_simpler(&shrinker.next.text, &sample->text) &&
        !is_simpler(&sample->text, &shrinker.next.text))
        adopt(&shrinker);
    while (shrinker.has_improved && !shrinker.has_stopped) {
        shrinker.has_improved = false;
        remove_parts(&shrinker);
        lower_choices(&shrinker);
    }
    drawn_input_free(&shrinker.next);
    hash_table_free(&shrinker.tried);
}
