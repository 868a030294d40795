/* What the certificate of any heap table ends with. */
#ifndef GAMES_HEAPS_HEAP_PROOF_H
#define GAMES_HEAPS_HEAP_PROOF_H

#include "games/heaps/heap_game.h"

int64_t heap_proof_preperiod(const struct game *game, enum need need, uint64_t index);
int64_t heap_proof_period(const struct game *game, enum need need, uint64_t index);
int64_t heap_proof_entry(const struct game *game, enum need need, uint64_t index);
uint64_t heap_proof_count(const struct game *game, enum need need);

/* clang-format off */
#define HEAP_PROOF_PARTS \
    {"preperiod", PART_NUMBER, heap_proof_preperiod, NULL}, \
    {"period", PART_NUMBER, heap_proof_period, NULL}, \
    {"table", PART_TABLE, heap_proof_entry, heap_proof_count}
/* clang-format on */

#endif
