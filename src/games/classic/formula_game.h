/* The parts of a game with a formula: its range of numbers, pairs, and the golden ratio. */
#ifndef GAMES_CLASSIC_FORMULA_GAME_H
#define GAMES_CLASSIC_FORMULA_GAME_H

#include "base/arithmetic.h"
#include "games/allocate.h"
#include "games/search/searched.h"

static inline bool is_in_range(uint64_t number)
{
    return number <= INT64_MAX;
}

/* Refuses numbers of 2^63 or more, and NULL, which stands for those of any length. */
bool check_in_range(const uint64_t *numbers, size_t count, grundy_error *error);

/* A game_class's `extend`, where the formula gives all values. */
bool refuse_heap(struct game *game, enum need need, const uint64_t *heap, grundy_error *error);

/* The number of options that a search meets, if it passes every smaller heap and all of theirs. */
uint64_t least_options_by_taking(const uint64_t *heaps, size_t count);

/* The rest is for a position of two numbers, whose values need a search. */

struct game *pair_open(const struct game_class *class, const char *const *columns,
                       const struct settings *settings, grundy_error *error);

static inline __attribute__((always_inline)) size_t
pair_look_up(const struct game *game, enum need need, const uint64_t *numbers, size_t npositions,
             uint64_t *restrict xors, bool (*wins)(uint64_t a, uint64_t b))
{
    if (need == NEED_VALUE)
        return searched_look_up(game, need, numbers, npositions, xors);
    uint64_t sum = xors[0];
    for (size_t i = 0; i < npositions; i++, numbers += 2) {
        if (!is_in_range(numbers[0] | numbers[1]))
            return i;
        xors[i + 1] = sum ^= wins(numbers[0], numbers[1]);
    }
    return npositions;
}

bool pair_extend(struct game *game, enum need need, const uint64_t *pair, grundy_error *error);

/* Advances *move to the least of these that is not before it. A move of two zeros is none. */
bool pair_choose_move(const struct move *moves, size_t count, struct move *move);

/* A move takes `choice` from the first number and `part` from the second. */
extern const struct notation pair_notation;

/* Shows such a move. */
static inline bool visit_pair(struct play_visitor visitor, const uint64_t *pair, struct move move)
{
    const uint64_t after[] = {pair[0] - move.choice, pair[1] - move.part};
    return visit_play(visitor, (struct play){0, move, pair, after, 2});
}

/* The first 128 bits after the point of the golden ratio, phi. */
#define PHI_HIGH UINT64_C(0x9e3779b97f4a7c15)
#define PHI_LOW UINT64_C(0xf39cc0605cedc834)

/* Is x <= phi * n? phi is the positive root of x^2 = x + 1. Needs n < 2^63. */
static inline bool is_within_phi_times(uint64_t x, uint64_t n)
{
    return x <= n || (uint128)x * (x - n) <= (uint128)n * n;
}

static inline uint64_t floor_phi_times(uint64_t n)
{
    uint64_t estimate = n + (uint64_t)((uint128)n * PHI_HIGH >> 64); /* exact, or one too small */
    return estimate + is_within_phi_times(estimate + 1, n);
}

#endif
