/* One shard of a file that has a query per line. Shards begin and end where lines do. */
#ifndef BATCH_SHARD_H
#define BATCH_SHARD_H

#include "batch/opening.h"

struct shard {
    FILE *stream;
    uint64_t origin, start; /* where the input begins in the file, and where the shard does */
    uint64_t file_end;
};

bool shard_suits(const struct reader *reader, struct layout layout, grundy_error *error);

/* Confines the cursor to the shard, and turns the file's opening into the shard's. */
bool shard_enter(struct shard *shard, struct cursor *cursor, struct opening *opening,
                 const struct settings *settings, grundy_error *error);

/* Turns an error's line in the shard into its line in the file. Returns false. */
bool shard_place_error(const struct shard *shard, grundy_error *error);

#endif
