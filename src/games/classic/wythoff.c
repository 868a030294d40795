/* The losses are the pairs floor(phi d), floor(phi d) + d, and every number is in just one pair. */
#include "games/classic/classic.h"
#include "games/classic/formula_game.h"
#include "games/search/slide.h"

static inline bool wins(uint64_t a, uint64_t b)
{
    uint64_t least = smaller(a, b);
    uint64_t difference = larger(a, b) - least;
    uint64_t estimate = difference + (uint64_t)((uint128)difference * PHI_HIGH >> 64);
    return least - estimate > 1 || least != floor_phi_times(difference);
}

static size_t look_up(const struct game *game, enum need need, const uint64_t *numbers,
                      size_t npositions, uint64_t *xors)
{
    return pair_look_up(game, need, numbers, npositions, xors, wins);
}

static uint64_t partner_of(uint64_t n)
{
    uint64_t over_phi = floor_phi_times(n) - n;
    return floor_phi_times(over_phi + 1) == n ? n + over_phi + 1 : over_phi;
}

/* 0 if the heap is too small. */
static uint64_t amount_to_leave(uint64_t heap, uint64_t rest)
{
    return heap - smaller(heap, rest);
}

static bool find_move(const struct game *game, enum need need, const uint64_t *pair,
                      uint64_t target, struct move *move)
{
    (void)need;
    if (target != 0)
        return searched_find_move(game, pair, target, move);
    uint64_t least = smaller(pair[0], pair[1]);
    uint64_t from_both = amount_to_leave(least, floor_phi_times(larger(pair[0], pair[1]) - least));
    const struct move moves[] = {{0, amount_to_leave(pair[1], partner_of(pair[0]))},
                                 {amount_to_leave(pair[0], partner_of(pair[1])), 0},
                                 {from_both, from_both}};
    return pair_choose_move(moves, COUNT_OF(moves), move);
}

static bool each_option(const struct game *game, const uint64_t *pair, size_t count,
                        struct play_visitor visitor, grundy_error *error)
{
    (void)game;
    bool goes_on = check_in_range(pair, count, error);
    if (!goes_on)
        return false;
    for (uint64_t amount = 1; goes_on && amount <= pair[1]; amount++)
        goes_on = visit_pair(visitor, pair, (struct move){0, amount});
    for (uint64_t amount = 1; goes_on && amount <= pair[0]; amount++)
        goes_on = visit_pair(visitor, pair, (struct move){amount, 0}) &&
                  (amount > pair[1] || visit_pair(visitor, pair, (struct move){amount, amount}));
    return true;
}

static size_t list_slides(const struct game *game, struct slide slides[MAX_SLIDES])
{
    (void)game;
    static const struct slide lines[] = {{{0, 1}}, {{1, 0}}, {{1, 1}}};
    memcpy(slides, lines, sizeof lines);
    return COUNT_OF(lines);
}

static bool describe(const struct game *game, struct buffer *text)
{
    (void)game;
    return buffer_printf(text, "Take any amount from one of two heaps, or the same from both.");
}

/* Of the pairs with d > 0, floor(n / phi) begin below n, and floor(n / phi^2) end below it. */
static uint128 count_losses(const struct game *game, struct range range)
{
    (void)game;
    const uint64_t nbegun = floor_phi_times(range.low) - range.low;
    const uint64_t nended = 2 * range.high + 1 - floor_phi_times(range.high + 1);
    return 2 * (nended - smaller(nbegun, nended)) + (range.low == 0);
}

static const struct game_class wythoff_class = {
    .notation = &pair_notation,
    .is_lone = true,
    .is_formula = true,
    .theorem = THEOREM_OF_OUTCOMES,
    .look_up = look_up,
    .extend = pair_extend,
    .find_move = find_move,
    .describe = describe,
    .count_losses = count_losses,
    .each_option = each_option,
    .sliding = &(const struct sliding){.list = list_slides},
    .least_options = least_options_by_taking,
};

struct game *wythoff_open(const struct settings *settings, grundy_error *error)
{
    static const char *const columns[] = {"a", "b"};
    return pair_open(&wythoff_class, columns, settings, error);
}
