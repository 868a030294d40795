/* One share of a file that has a query per line. Shares begin and end where lines do. */
#ifndef BATCH_SHARD_H
#define BATCH_SHARD_H

#include "games/game.h"
#include "text/cursor.h"

struct share {
    FILE *stream;
    uint64_t origin, start; /* where the input begins in the file, and where the share does */
};

/* Learns the layout from the cursor's first lines, then confines the cursor to the share. */
bool share_enter(struct share *share, struct cursor *cursor, struct game *game,
                 const struct settings *settings, grundy_error *error);

/* Turns an error's line in the share into its line in the file. Returns false. */
bool share_place_error(const struct share *share, grundy_error *error);

#endif
