/* A stretch of text, and what a thread has made of its numbers. */
#ifndef BATCH_PIECE_H
#define BATCH_PIECE_H

#include "batch/cut.h"
#include "text/scan/scanner.h"

struct piece {
    struct stretch stretch;
    bool is_cut;                /* answered, apart from the ends; else only looked up */
    size_t first, count;        /* in the store's numbers */
    size_t first_miss, nmisses; /* in the store's misses */
    enum need need;
    struct cut cut;
};

/* What the pieces of one chunk keep until their turn. */
struct piece_store {
    struct buffer numbers, xors; /* side by side; see struct numbers */
    struct buffer misses;
    struct answers answers;
    uint64_t missing; /* what the query that is open after the last piece seems to lack */
};

/* False for lack of memory. */
bool piece_store_clear(struct piece_store *store);
void piece_store_free(struct piece_store *store);

/*
 * These take what the scanner has just read. They return false if the lexer must read it instead.
 * `guesses`: lines are a guide to where counted queries begin.
 */
bool piece_take_outcomes(struct piece *piece, struct piece_store *store, const struct batch *batch,
                         const struct outcomes *lines);
bool piece_take_strip(struct piece *piece, struct piece_store *store, const struct batch *batch,
                      const struct strip *strip, bool guesses);

struct numbers piece_numbers(const struct piece *piece, const struct piece_store *store);

#endif
