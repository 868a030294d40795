/*
 * Write n as a sum of Fibonacci numbers, no two of them neighbours (Zeckendorf). Each term is more
 * than twice the one below it, so whoever takes the least term keeps the other from taking the
 * next.
 */
#include <inttypes.h>

#include "games/classic/classic.h"
#include "games/classic/formula_game.h"

enum { MAX_TERMS = 46 };

/* Lists the terms of n, largest first, and returns how many there are. */
static size_t list_terms(uint64_t n, uint64_t *terms)
{
    size_t count = 0;
    uint64_t term = 7540113804746346429; /* the last below 2^63 */
    for (uint64_t lower = 4660046610375530309; n > 0; lower = term - lower, term -= lower) {
        terms[count] = term;
        count += n >= term;
        n -= n >= term ? term : 0;
    }
    return count;
}

/*
 * phi times a Fibonacci number is very near an integer. If all of n's terms are above `most`, phi n
 * is within 1 / most of one, so nearly every win is seen without the terms.
 */
static inline bool wins(uint64_t n, uint64_t most)
{
    uint64_t fraction = n * PHI_HIGH + (uint64_t)((uint128)n * PHI_LOW >> 64);
    uint64_t least_distance = larger(smaller(fraction, -fraction), 2) - 2;
    if ((uint128)least_distance * most >> 64)
        return true;
    uint64_t terms[MAX_TERMS + 1];
    return n > 0 && most >= terms[list_terms(n, terms) - 1];
}

static size_t look_up(const struct game *game, enum need need, const uint64_t *numbers,
                      size_t npositions, uint64_t *xors)
{
    return pair_look_up(game, need, numbers, npositions, xors, wins);
}

/* A winning move takes the least few terms, if the next is out of the other's reach. */
static bool find_move(const struct game *game, enum need need, const uint64_t *pair,
                      uint64_t target, struct move *move)
{
    (void)need;
    if (target != 0)
        return searched_find_move(game, pair, target, move);
    uint64_t terms[MAX_TERMS + 1];
    uint64_t amount = 0;
    for (size_t nleft = list_terms(pair[0], terms); nleft-- > 0;) {
        amount += terms[nleft];
        if (amount >= move->choice && amount <= pair[1] &&
            (nleft == 0 || 2 * amount < terms[nleft - 1])) {
            move->choice = amount;
            return true;
        }
    }
    return false;
}

static bool each_option(const struct game *game, const uint64_t *pair, size_t count,
                        struct play_visitor visitor, grundy_error *error)
{
    (void)game;
    if (!check_in_range(pair, count, error))
        return false;
    for (uint64_t amount = 1; amount <= smaller(pair[0], pair[1]); amount++) {
        const uint64_t after[] = {pair[0] - amount, smaller(2 * amount, pair[0] - amount)};
        if (!visit_play(visitor, (struct play){0, {amount, 0}, pair, after, 2}))
            break;
    }
    return true;
}

/* Nearly each of the first n / 4 heaps is met with n / 8 limits or more. */
static uint64_t least_options(const uint64_t *pair, size_t count)
{
    (void)count;
    uint64_t eighth = pair[1] ? pair[0] / 8 : 0;
    return saturating_multiply(saturating_multiply(eighth, eighth), eighth);
}

static bool describe(const struct game *game, struct buffer *text)
{
    (void)game;
    return buffer_printf(text, "Take 1 to `most` from a heap of n. The next player may take up to "
                               "twice that amount.");
}

static void spell(const struct game *game, struct play play, struct spelling *spelling)
{
    (void)game;
    spelling->magnitudes[0] = play.move.choice;
}

static enum reading read_amount(const struct game *game, const uint64_t *numbers, size_t count,
                                const struct spelling *spelling, struct play *play)
{
    (void)game, (void)numbers, (void)count;
    *play = (struct play){.move.choice = spelling->magnitudes[0]};
    return spelling->negative[0] || spelling->overlong ? READING_NO_PLAY : READING_PLAY;
}

static bool explain(struct play play, struct buffer *text)
{
    return buffer_printf(text, "take %" PRIu64, play.move.choice);
}

static bool apply(const struct game *game, struct play play, uint64_t *numbers)
{
    (void)game;
    numbers[2 * play.component] -= play.move.choice;
    numbers[2 * play.component + 1] = 2 * play.move.choice;
    return true;
}

static const struct notation notation = {spell, read_amount, explain, .apply = apply};

static const struct game_class fibonacci_nim_class = {
    .notation = &notation,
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

struct game *fibonacci_nim_open(const struct settings *settings, grundy_error *error)
{
    static const char *const columns[] = {"n", "most"};
    struct game *game = pair_open(&fibonacci_nim_class, columns, settings, error);
    if (game)
        game->move_length = 1;
    return game;
}
