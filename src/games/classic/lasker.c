/* Nim with splits. The values are the heaps' sizes, but for 4k + 3 and 4k + 4, which swap. */
#include "games/classic/classic.h"
#include "games/classic/formula_game.h"
#include "games/heaps/notation.h"

/* It is its own inverse. */
static inline uint64_t value_of(uint64_t heap)
{
    static const int8_t shifts[] = {-1, 0, 0, 1};
    return heap ? heap + (uint64_t)shifts[heap % 4] : 0;
}

static size_t look_up(const struct game *game, enum need need, const uint64_t *heaps, size_t count,
                      uint64_t *restrict xors)
{
    (void)game, (void)need;
    uint64_t sum = xors[0];
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        if (!is_in_range(heaps[i]))
            return i;
        xors[i + 1] = sum ^= value_of(heaps[i]);
    }
    return count;
}

/* The least number from `least` on that has only bits of the mask; else UINT64_MAX. */
static uint64_t least_within(uint64_t mask, uint64_t least)
{
    if (!(least & ~mask))
        return least;
    uint64_t carried = (least | ((UINT64_C(2) << highest_bit(least & ~mask)) - 1) | ~mask) + 1;
    return carried ? carried & mask : UINT64_MAX;
}

/*
 * The least part from `least` on of a split with this value, or UINT64_MAX. A heap of value 4A + r
 * has size 4A + offsets[r]. Once r is chosen, the sum and the XOR of the parts' As are known; so
 * they share the bits of half the difference, and the XOR's bits may go to either.
 */
static uint64_t find_part(uint64_t heap, uint64_t target, uint64_t least)
{
    static const int64_t offsets[] = {-1, 1, 2, 4};
    uint64_t best = UINT64_MAX;
    for (size_t r = 0; r < COUNT_OF(offsets) && least <= heap / 2; r++) {
        uint64_t quads = heap - (uint64_t)(offsets[r] + offsets[r ^ target % 4]);
        uint64_t either = target / 4;
        uint64_t shared = (quads / 4 - either) / 2;
        if (quads % 4 || quads > heap + 2 || quads / 4 < either || (quads / 4 - either) % 2 ||
            shared & either)
            continue;
        uint64_t least_a = (least + (uint64_t)(3 - offsets[r])) / 4;
        uint64_t own = least_within(either, larger(least_a, shared) - shared);
        uint64_t part = 4 * (shared | own) + (uint64_t)offsets[r];
        if (own != UINT64_MAX && part <= heap / 2)
            best = smaller(best, part);
    }
    return best;
}

static bool find_move(const struct game *game, enum need need, const uint64_t *heap,
                      uint64_t target, struct move *move)
{
    (void)game, (void)need;
    uint64_t part = move->choice ? UINT64_MAX : find_part(*heap, target, larger(move->part, 1));
    if (part != UINT64_MAX) {
        move->part = part;
        return true;
    }
    if (target > *heap + 1 || value_of(target) >= *heap)
        return false;
    return pair_choose_move(&(struct move){*heap - value_of(target), 0}, 1, move);
}

static bool each_option(const struct game *game, const uint64_t *heap, size_t count,
                        struct play_visitor visitor, grundy_error *error)
{
    (void)game;
    bool goes_on = check_in_range(heap, count, error);
    if (!goes_on)
        return false;
    for (uint64_t part = 1; goes_on && part <= *heap / 2; part++)
        goes_on = visit_play(
            visitor, (struct play){0, {0, part}, heap, (uint64_t[]){part, *heap - part}, 2});
    for (uint64_t rest = *heap; goes_on && rest-- > 0;)
        goes_on = visit_play(visitor, (struct play){0, {*heap - rest, 0}, heap, &rest, rest > 0});
    return true;
}

static bool describe(const struct game *game, struct buffer *text)
{
    (void)game;
    return buffer_printf(text, "Take any amount from one heap, or split a heap in two.");
}

static uint64_t heap_with_value(uint64_t value)
{
    return value_of(smaller(value, UINT64_MAX - 1));
}

static uint128 count_losses(const struct game *game, struct range range)
{
    (void)game;
    return range.low == 0;
}

static const struct game_class lasker_class = {
    .notation = &splitting_notation,
    .is_formula = true,
    .theorem = THEOREM_OF_VALUES,
    .look_up = look_up,
    .extend = refuse_heap,
    .find_move = find_move,
    .describe = describe,
    .count_losses = count_losses,
    .each_option = each_option,
    .least_options = least_options_by_taking,
    .component_with_value = heap_with_value,
};

struct game *lasker_open(const struct settings *settings, grundy_error *error)
{
    return game_allocate(sizeof(struct game), &lasker_class, settings, error);
}
