/* One shard of a file that has a query per line. Shards begin and end where lines do. */
#ifndef BATCH_SHARD_H
#define BATCH_SHARD_H

#include "games/game.h"
#include "text/cursor.h"

struct shard {
    FILE *stream;
    uint64_t origin, start; /* where the input begins in the file, and where the shard does */
};

/* Learns the layout from the cursor's first lines, then confines the cursor to the shard. */
bool shard_enter(struct shard *shard, struct cursor *cursor, struct game *game,
                 const struct settings *settings, grundy_error *error);

/* Turns an error's line in the shard into its line in the file. Returns false. */
bool shard_place_error(const struct shard *shard, grundy_error *error);

#endif
