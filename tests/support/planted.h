/* Solutions as contestants write them, each with a bug that is chosen when it runs. */
#ifndef TESTS_PLANTED_H
#define TESTS_PLANTED_H

#include "base/buffer.h"

enum bug {
    NO_BUG,
    ALWAYS_WINS,
    ALWAYS_LOSES,
    OTHER_ENDING,
    SMALL_ARRAY,   /* by one */
    DROPS_LAST,    /* of a full array, in silence */
    QUADRATIC,     /* in a case's size; in a graph, in its depth */
    SLOW_ON_STARS, /* quadratic in a degree */
    SLOW_ON_EQUALS,
    CLEARS_ALL, /* of its arrays, for each case */
    INT32,
    DOUBLE,
    KEEPS_STATE,
    FEW_CASES, /* it has room for all answers but one */
    /* These are wrong only in a case that is over half the largest size. */
    ODD_LEAST,
    EVEN_LEAST,
    ODD_EQUAL,
    EVEN_EQUAL,
    /* And this in the least case. */
    NONE,
    NBUGS
};

/* Steps are counted and indices checked, so nothing is slow and nothing is overrun. */
struct submission {
    enum bug bug;
    uint64_t max_size, max_cases; /* the problem's limits. A file with one case has no count. */
    const char *input;
    struct buffer output; /* a line with W or L for each case */
    uint64_t nsteps;
    bool has_crashed;
    uint64_t state; /* that should not outlive a case */
};

/* Reads a case, and tells whether it is won. */
typedef bool solver_fn(struct submission *submission);
solver_fn solve_nim, solve_misere_nim, solve_set_nim, solve_wythoff, solve_tree, solve_graph,
    solve_lamps;

/* False if it crashes or is too slow. */
bool submission_run(struct submission *submission, solver_fn *solve);

#endif
