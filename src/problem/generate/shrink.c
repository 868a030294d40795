#include "problem/generate/shrink.h"

#include <stdlib.h>

#include "base/hash_table.h"
#include "base/saved.h"
#include "problem/generate/choices.h"

/* For the tapes that are played. Most never reach the program under test. */
#define REPLAY_BUDGET (UINT64_C(200000000) * CHOICE_STEPS)
enum { REPLAY_STEPS = 1000 * CHOICE_STEPS };

/*
 * Every change cannot be tried on a long tape. Changes of one size are given up after some misses
 * in a row: at first after one, which finds a threshold by halving.
 */
enum { LONG_TAPE = 256, LEAST_MISSES = 6, WORTHWHILE_GAIN = 16 /* one part in so many */ };

struct shrinker {
    struct shrinking shrinking;
    struct drawn_input *best, next;
    struct meter meter;
    bool has_stopped, has_improved, is_hasty;
    bool needs_steering; /* so it pays on a short tape too */
    size_t nmisses;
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

static bool is_long(const struct shrinker *shrinker)
{
    return buffer_count(&shrinker->best->tape) > LONG_TAPE;
}

static bool goes_on(const struct shrinker *shrinker, size_t nmisses)
{
    const size_t nchoices = buffer_count(&shrinker->best->tape);
    return !shrinker->has_stopped &&
           (!is_long(shrinker) || nmisses == 0 ||
            (!shrinker->is_hasty &&
             nmisses < larger(LEAST_MISSES, (size_t)LONG_TAPE * LONG_TAPE / nchoices)));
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
    return problem_sample(shrinker->shrinking.problem, shrinker->shrinking.settings, SAMPLE_REPLAY,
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
    const uint64_t digest = checksum_of(text);
    if (hash_table_find(&shrinker->tried, &digest, 1))
        return false;
    shrinker->has_stopped |= !hash_table_add(&shrinker->tried, &digest, 1, 0);
    return true;
}

static bool still_fails(struct shrinker *shrinker)
{
    if (!is_simpler(&shrinker->next.text, &shrinker->best->text) ||
        !is_untried(shrinker, &shrinker->next.text))
        return false;
    enum trial trial =
        shrinker->shrinking.try_input(shrinker->shrinking.context, &shrinker->next.text);
    shrinker->has_stopped |= trial == TRIAL_STOPS;
    return trial == TRIAL_FAILS;
}

/* Nearly any change makes a loss a win. So the next tape is steered as the first one was. */
static bool steer(struct shrinker *shrinker)
{
    const struct shrinking *shrinking = &shrinker->shrinking;
    const struct gen_request *request = &shrinking->settings->gen;
    grundy_error unheard; /* then this change is a miss */
    return !shrinker->has_stopped && (request->losing_ppb.given || request->close) &&
           problem_sample(shrinking->problem, shrinking->settings, SAMPLE_ONWARD, &shrinker->next,
                          &unheard) &&
           replay(shrinker);
}

static bool try_change(struct shrinker *shrinker)
{
    const bool is_smaller =
        replay(shrinker) && is_simpler(&shrinker->next.text, &shrinker->best->text);
    bool fails = is_smaller && still_fails(shrinker);
    if (is_smaller && !fails && (is_long(shrinker) || shrinker->needs_steering)) {
        fails = steer(shrinker) && still_fails(shrinker);
        shrinker->needs_steering |= fails;
    }
    shrinker->nmisses = fails ? 0 : shrinker->nmisses + 1;
    shrinker->has_improved |= fails;
    if (fails)
        adopt(shrinker);
    return fails;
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

static bool is_counted_by(const struct drawn_input *sample, size_t at, size_t counter)
{
    const struct extent *extents = buffer_items(&sample->extents);
    return at < count_extents(sample) && extents[at].counter == counter;
}

/* Earlier counters come first, so that cases go before their numbers do. */
static void remove_parts(struct shrinker *shrinker)
{
    const struct drawn_input *best = shrinker->best;
    for (size_t first = 0; !shrinker->has_stopped && first < count_extents(best);) {
        const size_t counter = ((const struct extent *)buffer_items(&best->extents))[first].counter;
        const size_t most = skip_extents(best, first, SIZE_MAX) - first;
        for (size_t count = UINT64_C(1) << highest_bit(most); count > 0; count /= 2) {
            shrinker->nmisses = 0;
            for (size_t i = first;
                 goes_on(shrinker, shrinker->nmisses) && is_counted_by(best, i, counter);)
                if (!try_removing(shrinker, i, count))
                    i = skip_extents(best, i, (count + 1) / 2);
        }
        if (is_counted_by(best, first, counter))
            first = skip_extents(best, first, SIZE_MAX);
    }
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
    for (int64_t step = choice_at(shrinker, index);
         step != 0 && goes_on(shrinker, shrinker->nmisses); step /= 2)
        if (magnitude_of(step) <= magnitude_of(choice_at(shrinker, index)))
            try_setting(shrinker, index, 1, choice_at(shrinker, index) - step);
}

/* Equal numbers often have to stay so. */
static void lower_equal_choices(struct shrinker *shrinker, size_t index)
{
    for (int64_t step = choice_at(shrinker, index);
         step > 0 && goes_on(shrinker, shrinker->nmisses); step /= 2) {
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

static void lower_blocks(struct shrinker *shrinker)
{
    const struct buffer *tape = &shrinker->best->tape;
    for (size_t count = buffer_count(tape) / 2; count > 1; count /= 2) {
        shrinker->nmisses = 0;
        for (size_t i = 0; goes_on(shrinker, shrinker->nmisses) && i < buffer_count(tape);
             i += count)
            try_setting(shrinker, i, count, 0);
    }
}

static void lower_each_choice(struct shrinker *shrinker)
{
    for (size_t i = 0; goes_on(shrinker, i) && i < buffer_count(&shrinker->best->tape); i++) {
        shrinker->nmisses = 0;
        lower_choice(shrinker, i);
        lower_equal_choices(shrinker, i);
    }
}

/* Only a replay notes which choices belong together. */
static bool find_choices(struct shrinker *shrinker)
{
    const struct shrinking *shrinking = &shrinker->shrinking;
    const struct buffer *text = &shrinker->best->text;
    grundy_error unheard; /* then the input stays as it is */
    return begin_change(shrinker) &&
           (shrinker->next.tape.nbytes > 0 ||
            problem_sample(shrinking->problem, shrinking->settings, SAMPLE_ANEW, &shrinker->next,
                           &unheard)) &&
           replay(shrinker) && !is_simpler(&shrinker->next.text, text) &&
           !is_simpler(text, &shrinker->next.text);
}

void shrink(struct shrinking shrinking, struct drawn_input *sample)
{
    struct shrinker shrinker = {shrinking, sample, .has_improved = true};
    shrinker.meter = (struct meter){
        .budget = REPLAY_BUDGET, .watcher = &shrinking.settings->observer, .refusal = ""};
    if (find_choices(&shrinker))
        adopt(&shrinker);
    shrinker.is_hasty = true;
    if (is_long(&shrinker))
        remove_parts(&shrinker);
    shrinker.is_hasty = false;
    /* Short numbers make all later runs quicker. */
    if (is_long(&shrinker))
        lower_blocks(&shrinker);
    while (shrinker.has_improved && !shrinker.has_stopped) {
        const size_t nbytes = sample->text.nbytes;
        shrinker.has_improved = false;
        remove_parts(&shrinker);
        lower_blocks(&shrinker);
        lower_each_choice(&shrinker);
        shrinker.has_improved &=
            !is_long(&shrinker) || sample->text.nbytes < nbytes - nbytes / WORTHWHILE_GAIN;
    }
    drawn_input_free(&shrinker.next);
    hash_table_free(&shrinker.tried);
}
