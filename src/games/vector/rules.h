/* A vector game's rules: a move adds its vector, and no counter may go below 0. */
#ifndef GAMES_VECTOR_RULES_H
#define GAMES_VECTOR_RULES_H

#include "base/arithmetic.h"
#include "games/box.h"
#include "games/game.h"

enum { MAX_MOVES = 1000, MAX_CHANGE = 1000000 };

struct vector_rules {
    unsigned width;
    bool is_misere; /* a position without moves has value 1, so just the losses have 0 */
    size_t nmoves;
    int32_t moves[MAX_MOVES][MAX_WIDTH];
    uint64_t weights[MAX_WIDTH];       /* every move lowers this sum, so the game ends */
    uint64_t table_weights[MAX_WIDTH]; /* no move raises this sum, so it can bound a table */
};

static inline bool vector_move(const struct vector_rules *rules, size_t move, const uint64_t *from,
                               uint64_t *to)
{
    bool legal = true;
    for (unsigned i = 0; i < rules->width; i++) {
        to[i] = from[i] + (uint64_t)(int64_t)rules->moves[move][i];
        legal &= (int64_t)to[i] >= 0;
    }
    return legal;
}

/* About what one position's value costs, from those of its options. */
static inline uint64_t vector_position_steps(const struct vector_rules *rules)
{
    return 32 * larger(rules->nmoves, 4);
}

static inline uint64_t vector_most_taken(const struct vector_rules *rules, unsigned counter)
{
    int32_t least = 0;
    for (size_t move = 0; move < rules->nmoves; move++)
        if (rules->moves[move][counter] < least)
            least = rules->moves[move][counter];
    return (uint64_t)-least;
}

static inline uint64_t vector_largest_counter(const struct vector_rules *rules,
                                              const uint64_t *position)
{
    uint64_t largest = 0;
    for (unsigned i = 0; i < rules->width; i++)
        largest = larger(largest, position[i]);
    return largest;
}

static inline bool vector_ends_in_win(const struct vector_rules *rules, const uint64_t *position)
{
    uint64_t option[MAX_WIDTH];
    for (size_t move = 0; rules->is_misere && move < rules->nmoves; move++)
        if (vector_move(rules, move, position, option))
            return false;
    return rules->is_misere;
}

/* The values seen among one position's options. A new round forgets the last one's. */
struct option_values {
    uint64_t round;
    uint64_t seen_in[MAX_MOVES + 1];
};

static inline void options_add(struct option_values *options, uint16_t value)
{
    options->seen_in[value] = options->round;
}

static inline uint16_t options_mex(const struct option_values *options)
{
    uint16_t mex = 0;
    while (options->seen_in[mex] == options->round)
        mex++;
    return mex;
}

/* Shows that a vector game ends, or why it may not. */
/* Fills in both sets of weights, or refuses the rules. *culprit is a move to point at. */
bool vector_find_weights(struct vector_rules *rules, size_t *culprit, grundy_error *error);

#endif
