/* What can be told from a problem's text before it runs. Each fact allows a shortcut. */
#ifndef PROBLEM_SHORTCUTS_H
#define PROBLEM_SHORTCUTS_H

#include "batch/layout.h"
#include "language/program.h"

enum {
    BUILDS_GAME = 1 << DO_GAME | 1 << DO_EDGE | 1 << DO_MOVE,
    PLAYS_GAME = 1 << DO_PUT | 1 << DO_ANSWER
};

struct statement_shortcuts {
    /* Of a loop: */
    bool has_cases;   /* no round leaves a position, or a game of its own, to what follows */
    bool lists_edges; /* each round is `read x, y` and `edge x, y` */
    bool is_layout;   /* it ends the problem, and each round is a query that ends as below */
    enum query_end end;
    unsigned width; /* under END_BY_WIDTH */
    bool is_inner;
    /* If each round reads this many numbers, or in a file with words this many of any length, and
     * leaves nothing behind; else 0. */
    size_t row_width;
    /* The `put` that ends each round, but for an `answer`, if a game that takes any numbers can
     * refuse only how many they are; and that count, or 0 if it varies. */
    const struct statement *sure_put;
    unsigned sure_count;
    size_t nleading; /* count_leading_numbers of its body */
    /* Of a block: it reads, or sets a variable that outlives it. */
    bool moves_on;
    /* Of a `read`: it is one line, and no count or limit in it needs the old value of one of its
     * fields. */
    bool can_restart;
    /* Of a `put`: */
    bool is_direct;               /* the game cannot change before the answer */
    const struct field *deferred; /* the array that is not read until here */
    bool is_last;                 /* then: only its answer follows */
    /* Of an `edge`: the last field that goes straight into it, which `gen` must keep it new with.
     */
    const struct field *last_field;
};

struct field_shortcuts {
    bool is_vertex; /* of a graph that does not say which it has, so this range does */
    bool is_deferred;
    const struct statement *edge; /* that it goes straight into */
    const struct field *counted;  /* an array in the same read, whose count it is */
};

struct shortcuts {
    const struct statement **all; /* by index */
    struct statement_shortcuts *statements;
    struct field_shortcuts *fields;
    bool edges_are_pairs;      /* each that has a field has two, in one read */
    bool has_hash_words;       /* a word may have the character that begins a comment */
    bool is_placed[MAX_NAMES]; /* it counts a deferred array, and so is where a query begins */
};

/* False for lack of memory. They must be freed even then. */
bool shortcuts_find(struct shortcuts *shortcuts, const struct program *program);
void shortcuts_free(struct shortcuts *shortcuts);

const struct field *last_field(const struct statement *read);

bool mentions(const struct expression *expression, unsigned slot);

/* How many numbers these statements are sure to read before any word; SIZE_MAX if they have none.
 */
size_t count_leading_numbers(const struct statement *block);

#endif
