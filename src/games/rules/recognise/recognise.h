/* Finds the subtraction, octal or vector game that move lines amount to, with a proof. */
#ifndef GAMES_RULES_RECOGNISE_RECOGNISE_H
#define GAMES_RULES_RECOGNISE_RECOGNISE_H

#include "games/game.h"
#include "games/rules/rule.h"

/* With no more steps than the first, only a game that costs next to nothing to solve is taken. */
enum { QUICK_RECOGNITION_STEPS = 50000, FULL_RECOGNITION_STEPS = 1500000000 };

/* All zeros is none yet. It is never held: its owner's lock serves for both. */
struct builtin {
    struct game *game;
    bool is_octal;
    uint64_t most_taken;  /* by a move of an octal game */
    struct range amounts; /* of a subtraction game that has just one range; else zeros */
    uint64_t allowance;   /* of the last attempt */
};

/* Tries, unless it has done so with this many steps. False only after an error. */
bool recognise(struct builtin *builtin, const struct rule_list *rules, struct game *owner,
               uint64_t allowance, grundy_error *error);

#endif
