/*
 * The parallel step. A thread that knows nothing of what came before its chunk cuts it into
 * pieces, and does each piece's work on the guess that the piece is ordinary. Every piece is only a
 * shortcut for lexing its bytes, so the ordered step may take it or leave it.
 */
#ifndef BATCH_PLAN_H
#define BATCH_PLAN_H

#include <stdatomic.h>

#include "batch/cut.h"
#include "text/lexer.h"

enum piece_kind {
    PIECE_TEXT,    /* nothing is done */
    PIECE_DIGITS,  /* part of a long number, folded */
    PIECE_NUMBERS, /* scanned and looked up, but where queries begin is not known */
    PIECE_QUERIES  /* answered, apart from the ends */
};

struct piece {
    enum piece_kind kind;
    const char *bytes;
    struct plain_extent extent;
    uint32_t modulus; /* that its long numbers were folded by */
    uint64_t residue;
    size_t first, count;        /* in the plan's numbers */
    size_t first_miss, nmisses; /* in the plan's misses */
    struct cut cut;
};

struct plan {
    struct buffer pieces;
    struct buffer numbers, xors; /* side by side; see struct numbers */
    struct buffer misses;
    struct answers answers;
    struct buffer scratch;
    struct fold fold;
    uint64_t nextensions; /* the game's, when this was planned */
};

/* What all threads know of the file, once its start has been read. */
struct plan_inputs {
    struct batch batch;
    const struct kernel *kernel;
    fused_fn *fused; /* or NULL */
    char separator;
    size_t strip_nbytes;
    atomic_bool lines_mislead; /* a guess at where counted queries begin has been wrong */
};

/* Fails only for lack of memory. The game must be held. */
bool plan_chunk(struct plan *plan, const struct plan_inputs *inputs, const char *bytes,
                size_t nbytes);
void plan_free(struct plan *plan);

struct numbers plan_numbers(const struct plan *plan, const struct piece *piece);

#endif
