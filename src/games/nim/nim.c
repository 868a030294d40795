/* Nim needs no table: a heap's value is its size (Bouton). */
#include "games/nim/nim.h"

#include "games/allocate.h"
#include "games/heaps/notation.h"

static size_t look_up(const struct game *game, enum need need, const uint64_t *heaps, size_t count,
                      uint64_t *xors)
{
    enum { GROUP = 8 };
    (void)game, (void)need;
    uint64_t sum = xors[0];
    size_t done = 0;
    for (; done + GROUP <= count; done += GROUP) {
        /* Loads before stores run faster than loads and stores by turns. */
        uint64_t sums[GROUP];
        for (size_t i = 0; i < GROUP; i++)
            sums[i] = sum ^= heaps[done + i];
        for (size_t i = 0; i < GROUP; i++)
            ((volatile uint64_t *)xors)[done + i + 1] = sums[i]; /* not made a vector */
    }
    for (; done < count; done++)
        xors[done + 1] = sum ^= heaps[done];
    return count;
}

static bool extend(struct game *game, enum need need, const uint64_t *heap, grundy_error *error)
{
    (void)game, (void)need, (void)heap;
    return fail(error, GRUNDY_OUT_OF_REACH,
                "this heap is 2^64 or more; nim takes heaps up to 18446744073709551615");
}

static bool find_move(const struct game *game, enum need need, const uint64_t *heap,
                      uint64_t target, struct move *move)
{
    (void)game, (void)need;
    if (target >= *heap || *heap - target < move->choice)
        return false;
    move->choice = *heap - target;
    return true;
}

static bool find_period(struct game *game, enum need need, uint64_t patience, struct period *period,
                        grundy_error *error)
{
    (void)patience, (void)error;
    /* Every heap but the empty one is a win. */
    if (need == NEED_OUTCOME)
        *period = (struct period){.proved = true, .preperiod = {1}, .period = {1}, .prover = game};
    else
        period->why_not = "a heap's value is its size, so the values never repeat";
    return true;
}

static bool describe(const struct game *game, struct buffer *text)
{
    (void)game;
    return buffer_printf(text, "Take any amount from one heap.");
}

static uint64_t heap_with_value(uint64_t value)
{
    return value;
}

static uint128 count_losses(const struct game *game, struct range range)
{
    const uint64_t losing_heap = game->settings.misere;
    return range.low <= losing_heap && losing_heap <= range.high;
}

static const struct game_class nim_class = {
    .notation = &taking_notation,
    .misere_rule = &tame_rule,
    .theorem = THEOREM_OF_VALUES,
    .look_up = look_up,
    .extend = extend,
    .find_move = find_move,
    .describe = describe,
    .count_losses = count_losses,
    .find_period = find_period,
    .component_with_value = heap_with_value,
};

struct game *nim_open(const struct settings *settings, grundy_error *error)
{
    return game_allocate(sizeof(struct game), &nim_class, settings, error);
}
