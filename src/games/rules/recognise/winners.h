/* The options of one recognised line that meet a goal, in the order of its loops. */
#ifndef GAMES_RULES_RECOGNISE_WINNERS_H
#define GAMES_RULES_RECOGNISE_WINNERS_H

#include "games/rules/recognise/goal.h"

static inline bool fail_long_move(grundy_error *error)
{
    return fail(error, GRUNDY_OUT_OF_REACH,
                "a winning move has a number of 2^63 or more, which move lines cannot spell; print "
                "outcomes or values");
}

/* winners.c. Shows them to the scope's taker, some perhaps twice. False if that fails or is
 * stopped. */
bool show_winners(struct goal *goal, const struct rule *rule, struct scope *scope);

/* rounds.c. The same without running a loop. It leaves *is_solved false, and shows nothing, if
 * automata cannot do that. */
bool solve_for_winners(struct goal *goal, const struct rule *rule, const struct scope *scope,
                       bool *is_solved);

#endif
