/* Reads the move that someone's answer claims, out of a text that the problem file has shaped. */
#ifndef PROBLEM_ANSWER_CLAIMED_MOVE_H
#define PROBLEM_ANSWER_CLAIMED_MOVE_H

#include "language/scope.h"
#include "output/sink.h"

struct claim {
    struct scope *scope;
    const struct game *game;
    const struct position *position; /* a win */
    const struct part *parts;        /* of the win's text */
    bool is_joined;
    struct claimant claimant;
    /* Is shown a winning play while the variable `move` spells it, until it returns false. */
    struct play_visitor visitor;
};

/* Shows every spelling of a winning play whose text could be the given one, and perhaps others. */
bool claim_each_play(const struct claim *claim);

/* Sets the variable `move`. `play` is NULL if there is none. */
bool spell_in_scope(struct scope *scope, const struct game *game, const struct play *play,
                    struct place place);

#endif
