/*
 *   reader -> chunk -> plan: scan, look up, format -> stitch and write
 *   in order           in parallel                     in order
 */
#ifndef BATCH_PIPELINE_H
#define BATCH_PIPELINE_H

#include "batch/assembler.h"
#include "text/lex/cursor.h"

/* Serves one input. */
struct evaluation {
    const struct settings *settings;
    struct sink sink;
    grundy_record *record;
};

/* Feeds the assembler all the rest of the input. The game must not be held. */
bool pipeline_run(struct cursor *cursor, struct assembler *assembler, struct evaluation *evaluation,
                  grundy_error *error);

/* With the game held, before the first query: readies it for many, unless the input is short. */
bool pipeline_warm_up(const struct cursor *cursor, const struct batch *batch, grundy_error *error);

#endif
