/* A file of queries on one game, or a shard of it, from its first byte to its last answer. */
#ifndef BATCH_QUERY_FILE_H
#define BATCH_QUERY_FILE_H

#include "batch/pipeline.h"

struct syntax query_file_syntax(const struct settings *settings);

/* The cursor must have that syntax. The game must not be held. */
bool query_file_evaluate(struct evaluation *evaluation, struct game *game, struct cursor *cursor,
                         grundy_error *error);

#endif
