/* A problem file or a rules file, as a tree with resolved names. docs/problem-files.md defines it.
 */
#ifndef LANGUAGE_PROGRAM_H
#define LANGUAGE_PROGRAM_H

#include "base/settings.h"
#include "language/expression.h"
#include "language/value.h"

enum {
    MAX_PROGRAM_MEBIBYTES = 1,
    MAX_NAMES = 256,
    MAX_BLOCK_DEPTH = 32,
    MAX_ELSE_IFS = 256, /* that are open together */
    MAX_EXPRESSION_DEPTH = 200,
    MAX_LITERAL_DIGITS = 10000001, /* in all the long limits of a file */
};

/* The first variables are those that an answer's texts get. */
enum { SLOT_VALUE, SLOT_COUNT, SLOT_MOVE, SLOT_AFTER, NANSWER_SLOTS };

struct variable {
    const char *name;
    bool is_array;
    bool steers;  /* a count, a condition or another variable depends on it */
    bool escapes; /* a value may be used after the block that set it has ended */
    unsigned ndefinitions, nuses, nputs;
    uint64_t first_line, last_line; /* of its definitions */
    /* A field of `rows` is two variables of one name: its cell in a row, and the whole column. */
    unsigned cell, column; /* the other one's slot, or 0 */
};

/* If so, it may have any length. */
static inline bool is_only_put(const struct variable *variable)
{
    return variable->nuses == variable->nputs && variable->nputs > 0;
}

/* An expression, or a literal that is too long for one. Neither, where there is no limit. */
struct limit {
    const struct expression *expression;
    struct long_number literal;
};

struct limits {
    struct limit low, high;
};

enum order { ORDER_ANY, ORDER_SORTED, ORDER_INCREASING };

/* The characters that a word may have. */
struct alphabet {
    const char *spelling; /* as it stands between the quotes */
    bool has[256];
    char letters[128]; /* in rising order */
    unsigned count;
    struct letter_range {
        char first, last;
    } ranges[64]; /* the same letters, in as few as can be */
    unsigned nranges;
};

struct field {
    struct place place;
    unsigned slot, index;            /* the second counts the fields of the file */
    const struct expression *count;  /* of an array, or of a word whose length is given */
    const struct alphabet *alphabet; /* NULL unless it is a word */
    struct limits limits;            /* of each number; of a word without a count, of its length */
    const struct expression *total;  /* of a word, of the lengths */
    enum order order;
    bool is_distinct;
    const struct field *next;
};

static inline bool is_array_field(const struct field *field)
{
    return field->count || field->alphabet;
}

/*
 * `read COUNT rows: FIELDS` becomes a DO_COLUMNS, which empties the columns, and then a DO_REPEAT.
 * Each round of that is a DO_READ of the cells, and a DO_ROW, which adds them to the columns.
 */
struct rows_line {
    enum { ROWS_ANY, ROWS_DISTINCT, ROWS_TREE } kind;
    const struct statement *loop, *read;
};

/* A subtask that limits nothing has one with no limits, in the slot of no field. */
struct narrowing {
    const char *subtask;
    unsigned slot;
    struct limits limits;
    const struct narrowing *next;
};

/* A text is a list of these: some bytes, and then perhaps a value. */
struct part {
    const char *bytes; /* with a NUL after them */
    size_t nbytes;
    const struct expression *hole;
    bool as_characters;
    const struct part *next;
};

struct text_form {
    const struct part *parts; /* NULL if the text is not given */
    unsigned needs;           /* a bit for each answer slot that it uses */
};

/* What a `for` goes through: from `first` to `last`, or else the array `first`. */
struct sweep {
    unsigned slot;
    const struct expression *first, *last;
};

/* A `for`, or else an `if`. */
struct clause {
    struct sweep sweep;
    const struct expression *condition;
    const struct clause *next;
};

/* Its counters are the first locals. Its variables are numbered apart, so that a game can keep
 * them. */
struct move_line {
    const char *text; /* as it was written, without a comment */
    unsigned width, nresults, ncaptures;
    const char *counters[GRUNDY_MAX_COUNTERS];
    bool is_on_arrays; /* its one counter is an array */
    /* Where they vary in length, all results are this array, and `nresults` is 0. A component that
     * is an array stands in it as its length and its numbers. */
    const struct expression *list;
    bool may_split;
    const struct expression *results;
    const struct clause *clauses;
    const unsigned *captures; /* the program's slot for each */
    bool fits_in_blocks;      /* no array in it depends on a counter or a loop */
    struct code code;         /* offers its options */
};

/* An item of a list like `1..{m},{s}`. Without `high`, `low` may be an array. */
struct amount_item {
    const struct expression *low, *high;
    const struct amount_item *next;
};

enum game_kind { GAME_NAMED, GAME_GRAPH, GAME_RULES };

struct game_line {
    enum game_kind kind;
    bool misere, draws;
    struct text_form text;
    const struct amount_item *amounts; /* what follows the colon, if it is such a list */
    const char *prefix;                /* then: the text up to there */
    struct sweep vertices;             /* `first` is NULL if they are all numbers */
};

struct answer_line {
    struct text_form texts[NOUTCOMES], each, separator;
    bool is_joined;
    unsigned index;
};

enum statement_kind {
    DO_READ,
    DO_COLUMNS,
    DO_ROW,
    DO_REQUIRE,
    DO_LET,
    DO_REPEAT,
    DO_UNTIL,
    DO_FOR,
    DO_IF,
    DO_GAME,
    DO_EDGE,
    DO_MOVE,
    DO_PUT,
    DO_ANSWER,
    DO_PRINT,
    NSTATEMENT_KINDS
};

struct statement {
    enum statement_kind kind;
    struct place place;
    uint64_t last_line;
    unsigned contains; /* a bit for its kind, and for each kind within it */
    unsigned index;    /* among the file's statements */
    const struct statement *next, *body, *otherwise;
    struct code code; /* what it does where the walker has no step for it */
    /* The count, condition, value or `at most`; the list that is put; an edge's two ends. */
    const struct expression *expression;
    union {
        struct {
            const struct field *fields;
            bool has_line_each;
        };
        struct rows_line rows;
        unsigned slot; /* of `let` */
        struct sweep sweep;
        struct {
            int64_t numbers[UNTIL_MAX_NUMBERS];
            size_t count; /* 0 for `eof` */
            bool may_be_left_out;
        } until;
        struct game_line game;
        struct move_line move;
        struct answer_line answer;
        struct text_form text; /* of `print` */
    };
};

enum dialect {
    DIALECT_PROBLEM,
    DIALECT_RULES,  /* only `move` lines */
    DIALECT_INLINE, /* the same, and a semicolon ends one too */
};

struct program {
    const char *name;
    enum dialect dialect;
    const struct statement *statements;
    const struct narrowing *narrowings;
    struct variable variables[MAX_NAMES];
    unsigned nvariables, nfields, nanswers, nstatements;
    unsigned nregisters, nloops; /* the most that any code needs, and that a block nests */
    bool has_words;
    struct buffer allocations;
};

static inline bool statement_has(const struct statement *statement, unsigned kinds)
{
    return statement->contains & kinds;
}

/* Might the statements on these lines set the variable? */
static inline bool is_set_within(const struct variable *variable, uint64_t first, uint64_t last)
{
    return variable->first_line <= last && variable->last_line >= first;
}

/* NULL after an error, which names the file, the line and the column. */
struct program *program_parse(const char *name, const char *text, size_t nbytes,
                              enum dialect dialect, grundy_error *error);
void program_free(struct program *program);

#endif
