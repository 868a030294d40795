/* How many positions of a range win and lose. A position is a tuple of the range's components. */
#include <stdlib.h>

#include "base/residue.h"
#include "games/position.h"
#include "reports/histogram.h"
#include "reports/reports.h"

struct counting {
    struct game *game;
    struct window window;
    struct buffer listed; /* the components, if the game lists them */
    uint64_t nheaps;
    uint64_t modulus; /* or 0 */
    struct meter meter;
    grundy_error *error;
};

/* False if the product is 2^128 or more, and so may only be had by a modulus. */
static bool multiply(uint128 *product, uint128 factor, uint64_t times, uint64_t modulus)
{
    if (modulus || factor <= 1) {
        factor = residue_power(residue_of(factor, modulus), times, modulus);
        *product = residue_multiply(*product, factor, modulus);
        return true;
    }
    while (times-- > 0)
        if (__builtin_mul_overflow(*product, factor, product))
            return false;
    return true;
}

static bool count_tuples(const struct counting *counting, uint128 *count)
{
    *count = 1;
    for (unsigned i = 0; i < counting->window.width; i++) {
        const struct range range = counting->window.ranges[i];
        const uint128 side = counting->game->class->list_components
                                 ? buffer_count(&counting->listed)
                                 : (uint128)(range.high - range.low) + 1;
        if (!multiply(count, side, counting->nheaps, counting->modulus))
            return fail(counting->error, GRUNDY_OUT_OF_REACH,
                        "there are 2^128 positions or more; give --modulo M for the remainders");
    }
    return true;
}

/* Walsh and Hadamard's, which turns the XOR of independent values into a product. */
static void transform(uint128 *counts, size_t length, uint128 modulus)
{
    for (size_t bit = 1; bit < length; bit *= 2) {
        for (size_t i = 0; i < length; i = (i + bit + 1) & ~bit) {
            const uint128 difference = residue_subtract(counts[i], counts[i + bit], modulus);
            counts[i] = residue_add(counts[i], counts[i + bit], modulus);
            counts[i + bit] = difference;
        }
    }
}

/* Each power's magnitude is below 2^128, but their sum need not be. So it is divided in parts. */
static uint128 exact_mean_power(const uint128 *terms, unsigned nbits, uint64_t exponent)
{
    const size_t length = (size_t)1 << nbits;
    uint128 quotient = 0;
    int128 rest = 0;
    for (size_t i = 0; i < length; i++) {
        const bool is_negative = (int128)terms[i] < 0;
        const uint128 power = residue_power(is_negative ? -terms[i] : terms[i], exponent, 0);
        const int sign = is_negative && exponent % 2 ? -1 : 1;
        quotient += (uint128)sign * (power >> nbits);
        rest += sign * (int128)(power % length);
    }
    return quotient + (uint128)(rest >> nbits);
}

/* The modulus is a multiple of the length, which leaves room to divide by that. */
static uint128 mean_power(const uint128 *terms, unsigned nbits, uint64_t exponent, uint128 modulus)
{
    const size_t length = (size_t)1 << nbits;
    uint128 sum = 0;
    for (size_t i = 0; i < length; i++)
        sum = residue_add(sum, residue_power(terms[i], exponent, modulus), modulus);
    return sum >> nbits;
}

/* It uses up the histogram. */
static uint128 count_losing_sums(const struct counting *counting, struct histogram *histogram)
{
    const uint128 modulus = histogram->modulus;
    const unsigned nbits = 1 + highest_bit(histogram->largest_value | 1);
    uint128 *counts = histogram->counts;
    /* Of the tuples of 0s and 1s, this many more have the XOR 0 than 1. Misère play swaps those. */
    const uint128 surplus =
        residue_power(residue_subtract(counts[0], counts[1], modulus), counting->nheaps, modulus);
    transform(counts, (size_t)1 << nbits, modulus);
    const uint128 nzeros = modulus ? mean_power(counts, nbits, counting->nheaps, modulus)
                                   : exact_mean_power(counts, nbits, counting->nheaps);
    return counting->game->sum_rule == &tame_rule ? residue_subtract(nzeros, surplus, modulus)
                                                  : nzeros;
}

static bool count_by_components(struct counting *counting, uint128 *nlosses)
{
    const bool is_sum = counting->nheaps > 1;
    struct histogram histogram = {is_sum ? NEED_VALUE : NEED_OUTCOME,
                                  (uint128)counting->modulus << COUNTED_VALUE_BITS,
                                  .counts = calloc(is_sum ? NCOUNTED_VALUES : 1, sizeof(uint128))};
    if (!histogram.counts)
        return fail_memory(counting->error);
    const bool counted = histogram_fill(&histogram, counting->game, &counting->window,
                                        &counting->meter, counting->error);
    if (counted)
        *nlosses = is_sum ? count_losing_sums(counting, &histogram) : histogram.counts[0];
    free(histogram.counts);
    return counted;
}

/* Do the components' own outcomes or values tell who wins? */
static bool is_told_by_components(const struct counting *counting)
{
    const struct game *game = counting->game;
    if (game->settings.draws)
        return false;
    if (counting->nheaps == 1)
        return true;
    return game_gives_values(game) ? !game->class->is_indivisible
                                   : game->sum_rule == &tame_rule && !game->whole_rule;
}

static bool next_tuple(const struct window *window, uint64_t *numbers, size_t count)
{
    for (; count > 0; count -= window->width)
        if (window_next(window, numbers + count - window->width))
            return true;
    return false;
}

/* Where a game lists its components, the window is of their indices. */
static bool judge_each(struct counting *counting, const struct window *window, size_t count,
                       uint128 totals[NOUTCOMES])
{
    const uint64_t *listed = buffer_numbers(&counting->listed);
    uint64_t tuple[MAX_SEARCHED_NUMBERS] = {0};
    uint64_t numbers[MAX_SEARCHED_NUMBERS];
    for (size_t i = 0; i < count; i += window->width)
        window_first(window, tuple + i);
    do {
        struct position position;
        for (size_t i = 0; i < count; i++)
            numbers[i] = counting->listed.nbytes ? listed[tuple[i]] : tuple[i];
        if (!meter_spend(&counting->meter, STEPS_PER_COUNTED_NUMBER * count, counting->error) ||
            !position_evaluate(counting->game, numbers, count, NEED_OUTCOME, &position,
                               counting->error))
            return false;
        totals[outcome_of(position.verdict)]++;
    } while (next_tuple(window, tuple, count));
    return true;
}

static bool count_one_by_one(struct counting *counting, uint128 totals[NOUTCOMES])
{
    struct window window = counting->window;
    const uint64_t count = saturating_multiply(counting->nheaps, window.width);
    if (count > MAX_SEARCHED_NUMBERS)
        return fail(counting->error, GRUNDY_OUT_OF_REACH,
                    "these positions are judged one by one, and may have up to %d numbers; lower "
                    "--heaps",
                    MAX_SEARCHED_NUMBERS);
    if (counting->game->class->list_components) {
        if (!counting->listed.nbytes)
            return true;
        window.ranges[0] = (struct range){0, buffer_count(&counting->listed) - 1};
    }
    uint64_t volume = 1;
    for (uint64_t i = 0; i < counting->nheaps; i++)
        volume = saturating_multiply(volume, window_volume(&window));
    return meter_foresee(&counting->meter, volume, STEPS_PER_COUNTED_NUMBER * count,
                         counting->error) &&
           judge_each(counting, &window, count, totals);
}

static bool read_request(struct counting *counting, const struct settings *settings)
{
    const struct game *game = counting->game;
    const struct range heaps = chosen(settings->gen.heaps, 1, 1);
    counting->nheaps = heaps.low;
    counting->modulus = chosen_number(settings->modulo, 0);
    if (heaps.low == 0 || heaps.low != heaps.high)
        return fail(counting->error, GRUNDY_BAD_ARGUMENT,
                    "for a count, --heaps takes one number from 1 on, like 3");
    if (heaps.low > 1 && game->class->has_distinct_numbers)
        return fail(counting->error, GRUNDY_BAD_ARGUMENT,
                    "this game's numbers must differ, so not every tuple is a position; leave out "
                    "--heaps");
    if (settings->modulo.given && counting->modulus == 0)
        return fail(counting->error, GRUNDY_BAD_ARGUMENT,
                    "--modulo cannot be 0; give a number from 1 on, like 1000000007");
    return window_of_table(&counting->window, game, settings, counting->error) &&
           (!game->class->list_components ||
            game->class->list_components(game, counting->window.ranges[0], &counting->listed) ||
            fail_memory(counting->error));
}

bool count_outcomes(const struct settings *settings, struct game *game, struct counts *counts,
                    grundy_error *error)
{
    struct counting counting = {
        game,
        .meter = meter_of(settings, DEFAULT_BUDGET,
                          "these positions are too many to count, with the periods and "
                          "formulas that are proved; lower --to, or raise --max-heap"),
        .error = error};
    uint128 *totals = counts->outcomes;
    *counts = (struct counts){0};
    const bool counted =
        read_request(&counting, settings) && count_tuples(&counting, &counts->positions) &&
        (is_told_by_components(&counting) ? count_by_components(&counting, &totals[OUTCOME_LOSS])
                                          : count_one_by_one(&counting, totals));
    buffer_free(&counting.listed);
    const uint64_t modulus = counting.modulus;
    totals[OUTCOME_LOSS] = residue_of(totals[OUTCOME_LOSS], modulus);
    totals[OUTCOME_DRAW] = residue_of(totals[OUTCOME_DRAW], modulus);
    totals[OUTCOME_WIN] =
        residue_subtract(counts->positions,
                         residue_add(totals[OUTCOME_LOSS], totals[OUTCOME_DRAW], modulus), modulus);
    return counted;
}
