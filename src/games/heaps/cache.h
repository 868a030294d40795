/* `--cache`: a heap table and its proofs, from one run to the next. A failure is only noted. */
#ifndef GAMES_HEAPS_CACHE_H
#define GAMES_HEAPS_CACHE_H

#include "games/heaps/heap_game.h"

/* These two enclose any work that may add to the table. The first reads the file, once. */
void cache_begin(struct heap_game *heaps);
void cache_end(struct heap_game *heaps);

/* If there is anything new. */
void cache_save(struct heap_game *heaps);

#endif
