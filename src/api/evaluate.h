/* Whole files, for a game or a problem alike: from bytes to answers, and from a seed to bytes. */
#ifndef API_EVALUATE_H
#define API_EVALUATE_H

#include "api/catalog.h"
#include "gen/gen.h"

/* After an error, the answers to the queries before it have been written. */
bool evaluate_source(struct evaluation *evaluation, const struct grundy_game *game,
                     struct source source, grundy_error *error);

bool generate_file(const struct grundy_game *game, const struct gen_request *request,
                   struct sink *sink, grundy_error *error);

#endif
