/* A whole query file, from its bytes to its answers. */
#ifndef API_EVALUATE_H
#define API_EVALUATE_H

#include "api/catalog.h"
#include "batch/pipeline.h"

/* Serves one input. */
struct evaluation {
    const struct settings *settings;
    struct sink sink;
    grundy_record *record;
};

/* After an error, the answers to the queries before it have been written. */
bool evaluate_source(struct evaluation *evaluation, const struct grundy_game *game,
                     struct source source, grundy_error *error);

#endif
