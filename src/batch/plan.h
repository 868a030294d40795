/*
 * The parallel step. A thread that knows nothing of what came before its chunk cuts it into
 * pieces, and does each piece's work on the guess that the piece is ordinary. Every piece is only a
 * shortcut for lexing its bytes, so the ordered step may take it or leave it.
 */
#ifndef BATCH_PLAN_H
#define BATCH_PLAN_H

#include <stdatomic.h>

#include "batch/piece.h"

struct plan {
    struct buffer pieces;
    struct piece_store store;
    struct scanner scanner;
    struct fold fold;
    uint64_t nextensions; /* the game's, when this was planned */
};

/* What all threads know of the file, once its start has been read. */
struct plan_inputs {
    struct batch batch;
    struct scan_rules rules;
    atomic_bool lines_mislead; /* a guess at where counted queries begin has been wrong */
};

/* Fails only for lack of memory. The game must be held. */
bool plan_chunk(struct plan *plan, const struct plan_inputs *inputs, const char *bytes,
                size_t nbytes);
void plan_free(struct plan *plan);

#endif
