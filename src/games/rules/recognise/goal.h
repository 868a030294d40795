/* The winning moves of recognised lines: the built-in game says which win, and the lines in what
 * order. */
#ifndef GAMES_RULES_RECOGNISE_GOAL_H
#define GAMES_RULES_RECOGNISE_GOAL_H

#include "games/cycle.h"
#include "games/rules/recognise/recognise.h"

/* What a move in one component must do to win. */
struct goal {
    const struct builtin *builtin;
    const struct position *position;
    struct position judged; /* by the built-in game, in misère play */
    const uint64_t *component;
    enum need need;
    uint64_t target;         /* the value to leave, unless a whole rule judges */
    const struct play *only; /* if not NULL, the others may be left out */
    size_t next_winner;      /* under a whole rule: 1 plus the last component found to have a win */
    struct buffer after;
};

/* Before the first component. False if the built-in game is of no use for this position. */
bool goal_open(struct goal *goal, const struct builtin *builtin, const struct position *position);
void goal_close(struct goal *goal);

/* For components in rising order. `target` serves normal play. False if this one is out of the
 * built-in game's reach. */
bool goal_aim(struct goal *goal, const uint64_t *component, uint64_t target);

bool goal_has_move(struct goal *goal);
bool goal_is_met(struct goal *goal, const uint64_t *counters, size_t count);

/* The least winning amount from *amount on, in a subtraction game. */
bool goal_find_amount(const struct goal *goal, uint64_t *amount);

/* Of an octal game's heaps. Without a period, the preperiod is longer than any. */
struct cycle goal_cycle(const struct goal *goal);

#endif
