/* What a table looks like. It proves nothing, and no answer uses it. */
#ifndef GAMES_CUSTOM_PATTERN_H
#define GAMES_CUSTOM_PATTERN_H

#include "games/game.h"

bool custom_find_period(struct game *game, enum need need, uint64_t patience, struct period *period,
                        grundy_error *error);

#endif
