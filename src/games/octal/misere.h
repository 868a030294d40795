/* Misère play of an octal game, by its quotient as far as that can be found, and else by search. */
#ifndef GAMES_OCTAL_MISERE_H
#define GAMES_OCTAL_MISERE_H

#include "games/game.h"
#include "games/octal/rules.h"

struct game *octal_misere_open(const struct octal_rules *rules, const struct settings *settings,
                               grundy_error *error);

#endif
