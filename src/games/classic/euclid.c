/* With 0 < a < b < phi a, the one move leaves a ratio above phi; from there, one leads back. */
#include "games/classic/classic.h"
#include "games/classic/formula_game.h"

static inline bool wins(uint64_t a, uint64_t b)
{
    uint64_t least = smaller(a, b);
    uint64_t most = larger(a, b);
    /* phi is the positive root of x^2 = x + 1. */
    bool is_far = (uint128)most * (most - least) > (uint128)least * least;
    return (least > 0) & ((a == b) | is_far);
}

static size_t look_up(const struct game *game, enum need need, const uint64_t *numbers,
                      size_t npositions, uint64_t *xors)
{
    return pair_look_up(game, need, numbers, npositions, xors, wins);
}

static struct move take_from_larger(const uint64_t *pair, uint64_t amount)
{
    return pair[0] >= pair[1] ? (struct move){amount, 0} : (struct move){0, amount};
}

static bool find_move(const struct game *game, enum need need, const uint64_t *pair,
                      uint64_t target, struct move *move)
{
    (void)need;
    if (target != 0)
        return searched_find_move(game, pair, target, move);
    uint64_t least = smaller(pair[0], pair[1]);
    uint64_t most = larger(pair[0], pair[1]);
    if (!wins(least, most))
        return false;
    uint64_t rest = most % least;
    rest += wins(least, rest) ? least : 0;
    return pair_choose_move((struct move[]){take_from_larger(pair, most - rest)}, 1, move);
}

static bool each_option(const struct game *game, const uint64_t *pair, size_t count,
                        struct play_visitor visitor, grundy_error *error)
{
    (void)game;
    if (!check_in_range(pair, count, error))
        return false;
    uint64_t least = smaller(pair[0], pair[1]);
    for (uint64_t amount = least; least > 0 && amount <= larger(pair[0], pair[1]); amount += least)
        if (!visit_pair(visitor, pair, take_from_larger(pair, amount)))
            break;
    return true;
}

/* Each division with quotient q is a Nim heap of that size. */
static uint64_t least_options(const uint64_t *pair, size_t count)
{
    (void)count;
    uint64_t noptions = 0;
    for (uint64_t a = pair[0], b = pair[1], rest = 0; b > 0; a = b, b = rest) {
        noptions = saturating_add(noptions, saturating_multiply(a / b, a / b / 2));
        rest = a % b;
    }
    return noptions;
}

static bool describe(const struct game *game, struct buffer *text)
{
    (void)game;
    return buffer_printf(
        text, "Take a multiple of the smaller number from the larger. A 0 ends the game.");
}

static const struct game_class euclid_class = {
    .notation = &pair_notation,
    .is_lone = true,
    .is_formula = true,
    .theorem = THEOREM_OF_OUTCOMES,
    .look_up = look_up,
    .extend = pair_extend,
    .find_move = find_move,
    .describe = describe,
    .each_option = each_option,
    .least_options = least_options,
};

struct game *euclid_open(const struct settings *settings, grundy_error *error)
{
    static const char *const columns[] = {"a", "b"};
    return pair_open(&euclid_class, columns, settings, error);
}
