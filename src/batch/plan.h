/*
 * The parallel step. A thread that knows nothing of what came before its chunk cuts it into
 * pieces, and does each piece's work on the guess that the piece is ordinary. Every piece is only a
 * shortcut for lexing its bytes, so the ordered step may take it or leave it.
 */
#ifndef BATCH_PLAN_H
#define BATCH_PLAN_H

#include <stdatomic.h>

#include "batch/cut.h"
#include "text/scan/scanner.h"

/* A stretch of text, and what a thread has made of its numbers. */
struct piece {
    struct stretch stretch;
    bool is_cut;                /* answered, apart from the ends; else only looked up */
    size_t first, count;        /* in the store's numbers */
    size_t first_miss, nmisses; /* in the store's misses */
    enum need need;
    const struct kernel *narrow_kernel; /* see struct numbers */
    struct cut cut;
};

/* What the pieces of one chunk keep until their turn. */
struct piece_store {
    struct buffer numbers, xors; /* side by side; see struct numbers */
    struct buffer misses;
    struct answers answers;
    uint64_t missing; /* what the query that is open after the last piece seems to lack */
};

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

struct numbers piece_numbers(const struct piece *piece, const struct piece_store *store);

#endif
