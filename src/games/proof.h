/* A proved period or automaton, as data from which another program can prove it again. */
#ifndef GAMES_PROOF_H
#define GAMES_PROOF_H

#include "base/buffer.h"
#include "games/need.h"
#include "grundy.h"

struct automaton;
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

/* What a formula's automaton accepts. */
enum formula_kind {
    FORMULA_OF_LOSSES, /* the components that lose alone */
    FORMULA_OF_VALUES, /* each component with its value */
    FORMULA_OF_PLACES, /* the same, with a single 1 in place g for the value g */
    NFORMULA_KINDS
};

enum { MAX_SUMS = GRUNDY_MAX_COUNTERS + 2 };

/* The largest counter; or else weighted sums of the counters, compared in dictionary order. */
struct measure {
    bool is_largest;
    unsigned nsums;
    uint32_t weights[MAX_SUMS][GRUNDY_MAX_COUNTERS];
};

/* All of it lasts as long as the game. */
struct proved_automaton {
    /* Its variables are the counters, from 0, and any value is variable GRUNDY_MAX_COUNTERS. */
    const struct automaton *automaton;
    enum formula_kind kind;        /* one for values serves outcomes too */
    const struct measure *measure; /* falls with each move */
    const char *reason; /* if `automaton` is NULL: why, in words that can follow "since" */
};

#endif
