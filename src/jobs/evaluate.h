/* Whole files, for a game or a problem alike: from bytes to answers, and from a seed to bytes. */
#ifndef JOBS_EVALUATE_H
#define JOBS_EVALUATE_H

#include "batch/pipeline.h"
#include "catalog/catalog.h"
#include "check/checker.h"

/* After an error, the answers to the queries before it have been written. */
bool evaluate_source(struct evaluation *evaluation, const struct grundy_game *game,
                     struct source source, grundy_error *error);

/* The source must be closed even if this fails. */
bool input_open(struct source *source, grundy_input input, const struct settings *settings,
                grundy_error *error);

/* One after another. Their totals are added to the sink's. */
bool evaluate_inputs(const struct grundy_game *game, const grundy_input *inputs, size_t count,
                     struct evaluation *whole, grundy_error *error);

/* Do its totals count draws? */
bool gives_draws(const struct grundy_game *game);

/* Leaves its findings in the checker, which is closed. */
bool check_source(const struct grundy_game *game, const struct settings *asked, struct source input,
                  struct source answers, struct checker *checker, grundy_record *record,
                  grundy_error *error);

bool generate_file(const struct grundy_game *game, const struct settings *settings,
                   struct sink *sink, grundy_error *error);

#endif
