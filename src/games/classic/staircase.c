/* Nim on the odd stairs: stones that come down from an even stair can be passed on at once. */
#include <inttypes.h>

#include "games/classic/classic.h"
#include "games/classic/formula_game.h"
#include "games/heaps/notation.h"

/* A sum's `total` is the XOR of its odd stairs. Its `extra` has that of the even ones, and this: */
#define ODD_LENGTH (UINT64_C(1) << 63)

static struct sum fold(const uint64_t *xors, size_t count)
{
    /* The odd stairs are bounded by every running XOR, but for the last of an even number. */
    uint64_t odd = 0;
    for (size_t i = 0; i < (count + 1) / 2 * 2; i++)
        odd ^= xors[i];
    return (struct sum){odd, (odd ^ xors[0] ^ xors[count]) | count % 2 * ODD_LENGTH};
}

static struct sum merge(struct sum front, struct sum back)
{
    if (front.extra & ODD_LENGTH)
        back = (struct sum){back.extra & ~ODD_LENGTH, back.total | (back.extra & ODD_LENGTH)};
    return (struct sum){front.total ^ back.total, front.extra ^ back.extra};
}

static const struct sum_rule stair_rule = {fold, merge, xor_judge, NULL};

static size_t look_up(const struct game *game, enum need need, const uint64_t *stairs, size_t count,
                      uint64_t *restrict xors)
{
    (void)game, (void)need;
    uint64_t sum = xors[0];
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        if (!is_in_range(stairs[i]))
            return i;
        xors[i + 1] = sum ^= stairs[i];
    }
    return count;
}

static bool each_play(const struct game *game, const struct position *position,
                      struct play_visitor visitor, grundy_error *error)
{
    (void)game, (void)error;
    const uint64_t *stairs = position->numbers;
    for (size_t i = 0; i < position->count; i++) {
        uint64_t odd_stair = stairs[i - i % 2];
        uint64_t wanted = odd_stair ^ position->verdict.value;
        uint64_t amount = i % 2 ? wanted - odd_stair : odd_stair - wanted;
        if (amount <= stairs[i] && !visit_play(visitor, (struct play){i, .move.choice = amount}))
            break;
    }
    return true;
}

static bool apply(const struct game *game, struct play play, uint64_t *stairs)
{
    if (play.component > 0)
        stairs[play.component - 1] += play.move.choice;
    return apply_taking(game, play, stairs);
}

static bool each_option(const struct game *game, const uint64_t *stairs, size_t count,
                        struct play_visitor visitor, grundy_error *error)
{
    uint64_t after[MAX_SEARCHED_NUMBERS];
    if (!check_in_range(stairs, count, error))
        return false;
    for (struct play play = {0, {0, 0}, stairs, after, count}; play.component < count;
         play.component++)
        for (play.move.choice = 1; play.move.choice <= stairs[play.component]; play.move.choice++) {
            memcpy(after, stairs, count * sizeof *after);
            apply(game, play, after);
            if (!visit_play(visitor, play))
                return true;
        }
    return true;
}

static bool describe(const struct game *game, struct buffer *text)
{
    (void)game;
    return buffer_printf(text,
                         "Move some stones one stair down. From stair 1 they leave the game.");
}

static bool explain(struct play play, struct buffer *text)
{
    return buffer_printf(text, "move %" PRIu64 " down from stair %zu", play.move.choice,
                         play.component + 1);
}

static const struct notation notation = {spell_by_index, read_by_index, explain, .apply = apply};

static const struct game_class staircase_class = {
    .notation = &notation,
    .sum_rule = &stair_rule,
    .is_indivisible = true,
    .is_formula = true,
    .theorem = THEOREM_OF_VALUES,
    .look_up = look_up,
    .extend = refuse_heap,
    .describe = describe,
    .each_play = each_play,
    .each_option = each_option,
    .least_options = least_options_by_taking,
};

struct game *staircase_open(const struct settings *settings, grundy_error *error)
{
    return game_allocate(sizeof(struct game), &staircase_class, settings, error);
}
