/* Takes a query's numbers from the stream: in runs where it can, and else as tokens. */
#ifndef BATCH_QUERY_READ_H
#define BATCH_QUERY_READ_H

#include "batch/query.h"
#include "text/stream.h"

/* Adds `count` numbers. `is_last`: no others will follow them. The game must be held. */
bool query_read(struct query *query, const struct batch *batch, struct stream *numbers,
                uint64_t count, bool is_last, grundy_error *error);

#endif
