/* A proved period, as data from which another program can prove it again. */
#ifndef GAMES_PROOF_H
#define GAMES_PROOF_H

#include "base/buffer.h"
#include "games/need.h"

struct game;

enum part_shape {
    PART_NUMBER,
    PART_PAIRS,       /* `count` numbers, in rows of two */
    PART_PER_COUNTER, /* a number for each counter */
    PART_ROWS,        /* `count` numbers, in rows that have one for each counter */
    PART_TABLE        /* `count` numbers */
};

struct proof_part {
    const char *name;
    enum part_shape shape;
    int64_t (*at)(const struct game *game, enum need need, uint64_t index);
    uint64_t (*count)(const struct game *game, enum need need);
};

struct proof {
    /* Appends lines of the form "name: figures". May be NULL. */
    bool (*summarise)(const struct game *game, enum need need, struct buffer *text);
    const struct proof_part *parts; /* ends with a NULL name */
    const char *kind;               /* NULL for the one kind that version 1 has */
    bool needs_values; /* outcomes are only proved through them, so they are what is written */
};

#endif
