/*
 * Reads a query file's first numbers and decides its layout, before any of them is looked up. The
 * whole run and each shard start from this one decision.
 */
#ifndef BATCH_OPENING_H
#define BATCH_OPENING_H

#include "batch/query.h"
#include "text/head/head.h"

#define NO_LIMIT UINT64_MAX

struct opening {
    struct layout layout;
    uint64_t total;       /* T, or NO_LIMIT */
    uint64_t body_offset; /* of the first query's line */
    struct buffer tokens; /* of the first query, as far as they were read */
    /* A first line that was too long to read ahead is ambiguous if it has this many numbers. */
    uint64_t ambiguous_count;
    struct place first_place;
};

/* The game must not be held. The opening must be freed even if this fails. */
bool opening_read(struct opening *opening, struct cursor *cursor, const struct head *head,
                  const struct batch *batch, enum layout_kind asked, grundy_error *error);
void opening_free(struct opening *opening);

/* For a reader that will not see the first line: reads on until it cannot be ambiguous. */
bool opening_clear_doubt(struct opening *opening, struct cursor *cursor, grundy_error *error);

bool fail_ambiguous_count(struct place place, grundy_error *error);
bool fail_large_count(struct place place, grundy_error *error);

#endif
