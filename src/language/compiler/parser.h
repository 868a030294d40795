/*
 * What the parts of the parser share. After the first error every symbol is the end of the file and
 * every result is a harmless stand-in, so no step needs to check the one before.
 */
#ifndef LANGUAGE_COMPILER_PARSER_H
#define LANGUAGE_COMPILER_PARSER_H

#include "base/arithmetic.h"
#include "language/options.h"
#include "language/program.h"

enum symbol_kind { SYMBOL_END, SYMBOL_NAME, SYMBOL_NUMBER, SYMBOL_CHARACTER, SYMBOL_SIGN };

struct symbol {
    enum symbol_kind kind; /* SYMBOL_END ends a line */
    const char *start, *end;
};

struct definition {
    unsigned depth, block; /* where a variable was last set; block 0 if it has not been */
    struct place first_use;
};

struct parser {
    struct program *program;
    const char *line_start, *line_end, *text_end;
    uint64_t line;
    struct symbol symbol;
    bool failed;
    grundy_error *error;

    struct definition definitions[MAX_NAMES];
    unsigned blocks[MAX_BLOCK_DEPTH + 1], depth, nblocks; /* those that are open */
    unsigned nesting;                                     /* of the expression */
    unsigned nelse_ifs;                                   /* that are open */
    size_t nliteral_digits;
    struct buffer code; /* that is being emitted */
    unsigned nloops;    /* that are open in it, apart from statements */

    /* What the expression is for: */
    bool steers, is_limit, may_look_ahead;
    uint64_t row_line;      /* the `rows` in which names mean cells, or 0 */
    unsigned *needs;        /* in an answer's text */
    struct move_line *move; /* in a move */
    unsigned captures[MAX_NAMES];
    struct symbol locals[MAX_LOCALS];
    unsigned nlocals;

    union {
        struct statement statement;
        struct expression expression;
        struct field field;
        struct narrowing narrowing;
        struct alphabet alphabet;
    } stand_in; /* for when memory runs out */
};

/* symbols.c */
struct place place_of(const struct parser *parser, const char *at);
/* For an error that has been filled in. */
void give_up(struct parser *parser);
PRINTF_LIKE(3) void complain(struct parser *parser, const char *at, const char *format, ...);
/* "expected WANTED, not" the present symbol. */
void complain_of_symbol(struct parser *parser, const char *wanted);
bool next_line(struct parser *parser);
void scan_from(struct parser *parser, const char *at);
struct symbol take_symbol(struct parser *parser);
bool symbol_is(struct symbol symbol, const char *spelling);
bool accept(struct parser *parser, const char *spelling);
void expect(struct parser *parser, const char *spelling, const char *wanted);
/* The first of these symbols from here on that is in no further brackets or quotes. Otherwise the
 * bracket that closes what is open here, or the line's end. The list ends with NULL. */
struct symbol look_for(struct parser *parser, const char *const *spellings);
/* Zeroed memory for a node of the tree. It lasts as long as the program. */
void *new_node(struct parser *parser, size_t nbytes);
/* The same for any size, or NULL. */
void *new_block(struct parser *parser, size_t nbytes);
struct statement *new_statement(struct parser *parser, enum statement_kind kind,
                                struct place place);
const char *new_string(struct parser *parser, const char *start, const char *end);
/* A text of printable ASCII characters, in which a brace is just one of them. */
struct text parse_plain_text(struct parser *parser);
/* The character that the backslash at `at` begins. */
char unescape(struct parser *parser, const char *at);

/* names.c */
struct symbol take_name(struct parser *parser);
unsigned slot_of(struct parser *parser, struct symbol name);
unsigned define_variable(struct parser *parser, struct symbol name, bool is_array);
/* In place of that, for a field of `rows`. Its column is defined later, by the same name. */
unsigned define_cell(struct parser *parser, struct symbol name, bool is_array);
bool is_reserved(struct symbol name);
void enter_block(struct parser *parser);
unsigned define_local(struct parser *parser, struct symbol name);
/* Fills in the expression for a name. */
void resolve(struct parser *parser, struct symbol name, struct expression *expression);

/* nodes.c */
void complain_of_depth(struct parser *parser, const char *at);
struct expression *node(struct parser *parser, const char *at, enum operation operation,
                        const struct expression *left, const struct expression *right);
struct expression *number_node(struct parser *parser, int64_t number);
struct expression *table_node(struct parser *parser, const char *at, size_t count, int64_t **items);
/* These complain of the other type. */
struct expression *as_number(struct parser *parser, struct expression *expression);
struct expression *as_array(struct parser *parser, struct expression *expression);
/* Clauses as a tree, around a body. */
struct expression *wrap_in_clauses(struct parser *parser, const struct clause *clause,
                                   struct expression *body);
/* A chain of nodes with this operation, one for each expression of a list that `next` links. */
struct expression *chain_items(struct parser *parser, enum operation operation,
                               const struct expression *items);

/* parse_expression.c */
struct expression *parse_any(struct parser *parser);
struct expression *parse_number(struct parser *parser);
struct expression *parse_array(struct parser *parser);
struct limits parse_limits(struct parser *parser);
struct expression *parse_limit_number(struct parser *parser);
struct expression *parse_steering(struct parser *parser,
                                  struct expression *(*parse)(struct parser *));
/* `RANGE-OR-ARRAY` */
void parse_sweep(struct parser *parser, struct sweep *sweep);
/* Any `for` and `if` that come next. Their variables stay defined. */
const struct clause *parse_clauses(struct parser *parser);
/* `ITEM for NAME in ...` as an array, if that is what the open bracket holds; else NULL. */
struct expression *parse_comprehension(struct parser *parser, const char *at,
                                       struct expression *(*parse_item)(struct parser *));

/* parse_read.c */
void parse_read(struct parser *parser, struct statement *read);

/* parse_text.c */
struct text_form parse_text(struct parser *parser, bool is_answer);
void parse_game(struct parser *parser, struct statement *statement);

/* parse_move.c */
void parse_move(struct parser *parser, struct statement *statement);

/* compile.c */
struct code compile_expression(struct parser *parser, const struct expression *expression);
void compile_move(struct parser *parser, struct move_line *move, const struct expression *body);
void compile_statements(struct parser *parser);

#endif
