/*
 * The bytecode that statements, expressions and move lines are compiled to.
 *
 * An instruction has a result r and operands a and b. Each names a register of the type that its
 * row in `operations` gives: N[] holds numbers, and A[] arrays of them. A word, a column of rows
 * and a grid are arrays too. V[] are the file's variables, which outlive a statement.
 *
 * There are no jumps. An instruction that steers owns the `length` instructions after it, its
 * body. So the same code can run one round of a loop at a time (interpret.c), or a block of rounds
 * at once, in which a condition only narrows a mask (block.c).
 *
 * A new function needs a name here, a row in instructions.c, and a case: in arithmetic.h if it
 * takes and gives numbers, and else in arrays.c.
 */
#ifndef LANGUAGE_INSTRUCTIONS_H
#define LANGUAGE_INSTRUCTIONS_H

#include <stdbool.h>
#include <stdint.h>

/* clang-format off */
enum operation {
    OP_NUMBER,      /* N[r] = number */
    OP_VARIABLE,    /* N[r] = V[slot] */
    OP_ARRAY,       /* A[r] = V[slot] */
    OP_TABLE,       /* A[r] = the `number` constants of its expression */
    OP_LOCAL,       /* N[r] = N[a] */
    OP_COMPONENT,   /* A[r] = A[a], the array on the left of a move */
    OP_SET,         /* V[slot] = N[a] */
    OP_SET_ARRAY,   /* V[slot] = A[a] */
    OP_EXTEND,      /* V[slot] = V[slot] + A[a] */
    OP_PAIR,        /* only in trees: two operands, which go to b and b + 1 */

    OP_IF,          /* run the body if N[a] is not 0 */
    OP_UNLESS,      /* run the body if N[a] is 0 */
    OP_SKIP,        /* pass over the body, which is an `else` */
    OP_FOR,         /* run the body for each N[r] from N[a] to N[b] */
    OP_EACH,        /* run the body for each N[r] in A[a] */
    OP_STATEMENT,   /* the walker does the statement if it has a step for it; else run the body */
    OP_ROUND,       /* likewise, for one round of a statement that loops */
    OP_OPTION,      /* a move leaves the `number` counters from N[a] on */
    OP_OPTION_LIST, /* a move leaves the numbers of A[a] */

    OP_LIST,        /* A[r] = [] */
    OP_APPEND,      /* A[r] gets the `number` numbers from N[a] on */
    OP_APPEND_ARRAY,/* A[r] gets the length of A[a], and then its numbers */
    OP_ITEM,        /* N[r] = A[a][N[b]], counted from 1 */
    OP_TALLY,       /* N[r] = how many numbers of A[a] are N[b] */
    OP_PART,        /* A[r] = A[a][N[b]..N[b + 1]] */
    OP_JOIN,        /* A[r] = A[a] + A[b] */
    OP_SAME,        /* N[r] = 1 if A[a] and A[b] are equal, else 0 */
    OP_COPY,        /* A[r] = A[a], safe from a change of its variable */
    OP_LEAST, OP_GREATEST, OP_LENGTH, OP_SUM, OP_XOR_SUM,   /* N[r] = function(A[a]) */
    OP_SORT, OP_DISTINCT, OP_REVERSE,                       /* A[r] = function(A[a]) */
    OP_DIVISORS,    /* A[r] = the divisors of N[a] */
    OP_PARENTS,     /* A[r] = the parents in the tree with edges A[a], A[b] and root N[b + 1] */

    OP_COUNT,       /* N[r] = N[a], which must not be below 0 */
    OP_NEGATE,      /* N[r] = -N[a] */
    OP_INVERT,      /* N[r] = ~N[a] */
    OP_NOT,         /* N[r] = 1 if N[a] is 0, else 0 */
    OP_ABS, OP_ISQRT, OP_POPCOUNT, OP_PRIME,                /* N[r] = function(N[a]) */
    OP_MIN, OP_MAX, OP_GCD,                                 /* N[r] = function(N[a], N[b]) */
    OP_ADD, OP_SUBTRACT, OP_MULTIPLY,                       /* N[r] = N[a] operator N[b] */
    OP_DIVIDE, OP_REMAINDER,                                /* these round down */
    OP_SHIFT_LEFT, OP_SHIFT_RIGHT, OP_BIT_AND, OP_BIT_OR, OP_BIT_XOR,
    OP_EQUAL, OP_UNEQUAL, OP_LESS, OP_AT_MOST, OP_GREATER, OP_AT_LEAST,  /* these give 0 or 1 */
    OP_AND, OP_OR,  /* likewise; N[b] counts only where N[a] does not decide */
    NOPERATIONS
};
/* clang-format on */

static inline bool is_arithmetic(enum operation operation)
{
    return operation >= OP_COUNT;
}

static inline bool is_comparison(enum operation operation)
{
    return operation >= OP_EQUAL && operation <= OP_AT_LEAST;
}

enum type { TYPE_NONE, TYPE_NUMBER, TYPE_ARRAY };

/* How tightly an operator binds, as in Python. */
enum level {
    LEVEL_FUNCTION,
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_NOT,
    LEVEL_COMPARISON,
    LEVEL_BIT_OR,
    LEVEL_BIT_XOR,
    LEVEL_BIT_AND,
    LEVEL_SHIFT,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_SIGN
};

struct operation_row {
    const char *spelling; /* NULL if users do not write it */
    enum level level;
    enum type result, a, b;
    unsigned steps; /* for each round of a block, beyond what the operation itself counts */
};

extern const struct operation_row operations[NOPERATIONS];

enum {
    MAX_LOCALS = 32,        /* the first registers: a move's counters, and loops' variables */
    IMMEDIATE = MAX_LOCALS, /* N[IMMEDIATE] is the instruction's own `number` */
    FIRST_SPARE
};

struct instruction {
    uint8_t operation;
    bool in_blocks; /* of a loop: its rounds may be taken together */
    uint16_t r, a, b;
    union {
        uint32_t length;
        uint32_t slot;
    };
    int64_t number;
    union {
        const struct expression *expression; /* to blame for a fault */
        const struct statement *statement;   /* NULL for a loop in a move line or an array */
    };
};

struct code {
    const struct instruction *start, *end;
};

static inline struct code body_of(const struct instruction *instruction)
{
    return (struct code){instruction + 1, instruction + 1 + instruction->length};
}

#endif
