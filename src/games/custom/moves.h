/* Moves one by one: how they are listed and written. */
#ifndef GAMES_CUSTOM_MOVES_H
#define GAMES_CUSTOM_MOVES_H

#include "games/game.h"

extern const struct notation custom_notation;

each_play_fn custom_each_play;
bool custom_each_option(const struct game *game, const uint64_t *component, size_t count,
                        struct play_visitor visitor, grundy_error *error);

#endif
