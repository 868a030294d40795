#ifndef GAMES_CLASSIC_MOORE_MOVES_H
#define GAMES_CLASSIC_MOORE_MOVES_H

#include "games/game.h"

/* Shows a won position's winning moves in Moore's Nim, least first. Refuses a long search. */
bool moore_each_play(const uint64_t *heaps, size_t count, uint64_t most_heaps,
                     const struct settings *settings, struct play_visitor visitor,
                     grundy_error *error);

#endif
