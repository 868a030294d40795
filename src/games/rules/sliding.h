#ifndef GAMES_RULES_SLIDING_H
#define GAMES_RULES_SLIDING_H

#include "games/rules/rules_game.h"
#include "games/search/slide.h"

extern const struct sliding rules_sliding;

#endif
