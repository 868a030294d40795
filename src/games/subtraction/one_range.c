/*
 * G(n) = (n mod (L + R)) / L. The amounts reach every remainder but those less than L away, and so
 * each lower run of L equal values, and never n's own.
 */
#include "games/subtraction/subtraction.h"

#include "games/allocate.h"
#include "games/heaps/notation.h"
#include "games/subtraction/amounts.h"

struct one_range {
    struct game game;
    struct range amounts;
    struct divisor least, period; /* a period of 2^64 or more is all zeros, and changes no heap */
};

static size_t look_up(const struct game *game, enum need need, const uint64_t *heaps, size_t count,
                      uint64_t *restrict xors)
{
    (void)need;
    const struct divisor least = ((const struct one_range *)game)->least;
    const struct divisor period = ((const struct one_range *)game)->period;
    uint64_t sum = xors[0];
    size_t i = 0;
    if (least.value == 1) {
#pragma GCC unroll 4
        for (; i < count; i++)
            xors[i + 1] = sum ^= remainder_by(period, heaps[i]);
    } else if (period.value - 1 < UINT32_MAX) {
        /* Below 2^32, a reciprocal that is rounded up is exact (Lemire, Kaser and Kurz). */
#pragma GCC unroll 4
        for (; i < count; i++) {
            if (heaps[i] > UINT32_MAX)
                break;
            uint64_t fraction = heaps[i] * (period.reciprocal + 1);
            uint64_t rest = (uint64_t)((uint128)fraction * period.value >> 64);
            xors[i + 1] = sum ^= (uint64_t)((uint128)rest * (least.reciprocal + 1) >> 64);
        }
    }
    for (; i < count; i++)
        xors[i + 1] = sum ^= quotient_by(least, remainder_by(period, heaps[i]));
    return count;
}

static bool extend(struct game *game, enum need need, const uint64_t *heap, grundy_error *error)
{
    (void)heap;
    uint64_t period = ((const struct one_range *)game)->period.value;
    if (period == 0 || period > MAX_MODULUS)
        return fail(error, GRUNDY_OUT_OF_REACH,
                    "a heap of 2^64 or more needs a range whose two ends add up to at most 2^62");
    game->moduli[need] = period;
    return true;
}

static bool find_move(const struct game *game, enum need need, const uint64_t *heap,
                      uint64_t target, struct move *move)
{
    (void)need;
    const struct one_range *range = (const struct one_range *)game;
    uint128 period = (uint128)range->amounts.low + range->amounts.high;
    uint64_t least = larger(move->choice, range->amounts.low);
    uint64_t most = smaller(*heap, range->amounts.high);
    uint128 first = (uint128)target * range->amounts.low; /* of the remainders with that value */
    if (least > most || first >= period)
        return false;
    uint128 last = (first + range->amounts.low < period ? first + range->amounts.low : period) - 1;
    uint64_t rest = remainder_by(range->period, *heap - least);
    uint128 amount = least + (rest > last ? rest - last : rest < first ? rest + period - last : 0);
    move->choice = (uint64_t)amount;
    return amount <= most;
}

static bool find_period(struct game *game, enum need need, uint64_t patience, struct period *period,
                        grundy_error *error)
{
    (void)need, (void)patience, (void)error;
    period->period[0] = ((const struct one_range *)game)->period.value;
    period->proved = period->period[0] != 0;
    period->why_not = "the period is the sum of the range's two ends, which is 2^64 or more";
    return true;
}

static bool describe(const struct game *game, struct buffer *text)
{
    return amounts_describe(&((const struct one_range *)game)->amounts, 1, text);
}

static bool find_details(struct game *game, struct details *details, grundy_error *error)
{
    (void)error;
    struct range amounts = ((const struct one_range *)game)->amounts;
    uint64_t largest = (amounts.high - 1) / amounts.low + 1;
    *details = (struct details){.largest_value = largest};
    details->has_largest = !__builtin_mul_overflow(largest, amounts.low, &details->largest_at);
    return true;
}

static uint64_t count_ends(const struct game *game, enum need need)
{
    (void)game, (void)need;
    return 2;
}

static int64_t end_at(const struct game *game, enum need need, uint64_t index)
{
    (void)need;
    struct range amounts = ((const struct one_range *)game)->amounts;
    return (int64_t)(index ? amounts.high : amounts.low);
}

static int64_t no_preperiod(const struct game *game, enum need need, uint64_t index)
{
    (void)game, (void)need, (void)index;
    return 0;
}

static uint64_t count_entries(const struct game *game, enum need need)
{
    (void)need;
    return ((const struct one_range *)game)->period.value;
}

static int64_t period_at(const struct game *game, enum need need, uint64_t index)
{
    (void)index;
    return (int64_t)count_entries(game, need);
}

static int64_t entry_at(const struct game *game, enum need need, uint64_t index)
{
    return (int64_t)value_for(need, quotient_by(((const struct one_range *)game)->least, index));
}

static const struct proof proof = {
    .kind = "subtraction",
    .parts = (const struct proof_part[]){{"amounts", PART_PAIRS, end_at, count_ends},
                                         {"preperiod", PART_NUMBER, no_preperiod, NULL},
                                         {"period", PART_NUMBER, period_at, NULL},
                                         {"table", PART_TABLE, entry_at, count_entries},
                                         {0}}};

/* Each period has one run of losses: that of value 0, or under misère play of 1. */
static uint128 count_losses_below(const struct game *game, uint128 end)
{
    const struct range amounts = ((const struct one_range *)game)->amounts;
    const uint128 period = (uint128)amounts.low + amounts.high;
    const uint128 start = game->settings.misere ? amounts.low : 0;
    const uint128 past = end % period > start ? end % period - start : 0;
    return end / period * amounts.low + (past < amounts.low ? past : amounts.low);
}

/* A period may be far too long to walk through. */
static uint128 count_losses(const struct game *game, struct range heaps)
{
    return count_losses_below(game, (uint128)heaps.high + 1) - count_losses_below(game, heaps.low);
}

static const struct game_class one_range_class = {
    .notation = &taking_notation,
    .misere_rule = &tame_rule,
    .look_up = look_up,
    .extend = extend,
    .find_move = find_move,
    .describe = describe,
    .find_period = find_period,
    .find_details = find_details,
    .proof = &proof,
    .count_losses = count_losses,
};

static void set_amounts(struct one_range *range, struct range amounts)
{
    if (amounts.low != range->amounts.low)
        range->least = divisor_of(amounts.low);
    range->amounts = amounts;
    range->period = amounts.high <= UINT64_MAX - amounts.low
                        ? divisor_of(amounts.low + amounts.high)
                        : (struct divisor){0};
}

struct game *one_range_open(struct range amounts, const struct settings *settings,
                            grundy_error *error)
{
    struct one_range *range = game_allocate(sizeof *range, &one_range_class, settings, error);
    if (!range)
        return NULL;
    set_amounts(range, amounts);
    return &range->game;
}

bool one_range_change(struct game *game, struct range amounts)
{
    if (game->class != &one_range_class || amounts.low == 0 || amounts.low > amounts.high)
        return false;
    game->moduli[NEED_VALUE] = game->moduli[NEED_OUTCOME] = 0;
    set_amounts((struct one_range *)game, amounts);
    return true;
}
