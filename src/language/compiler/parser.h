/*
 * What the parts of the parser share. After the first error every symbol is the end of the file and
 * every result is a harmless stand-in, so no step needs to check the one before.
 */
#ifndef LANGUAGE_COMPILER_PARSER_H
#define LANGUAGE_COMPILER_PARSER_H

#include "base/arithmetic.h"
#include "language/options.h"
#include "language/program.h"

enum symbol_kind { SYMBOL_END, SYMBOL_NAME, SYMBOL_NUMBER, SYMBOL_SIGN };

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
    size_t nliteral_digits;
    struct buffer code; /* that is being emitted */

    /* What the expression is for: */
    bool steers, is_limit, may_look_ahead;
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
/* Zeroed memory for a node of the tree. It lasts as long as the program. */
void *new_node(struct parser *parser, size_t nbytes);
/* The same for any size, or NULL. */
void *new_block(struct parser *parser, size_t nbytes);
const char *new_string(struct parser *parser, const char *start, const char *end);

/* names.c */
struct symbol take_name(struct parser *parser);
unsigned slot_of(struct parser *parser, struct symbol name);
unsigned define_variable(struct parser *parser, struct symbol name, bool is_array);
unsigned define_local(struct parser *parser, struct symbol name);
/* Fills in the expression for a name. */
void resolve(struct parser *parser, struct symbol name, struct expression *expression);

/* parse_expression.c */
struct expression *parse_any(struct parser *parser);
struct expression *parse_number(struct parser *parser);
struct expression *number_node(struct parser *parser, int64_t number);
struct limits parse_limits(struct parser *parser);
struct expression *parse_limit_number(struct parser *parser);
/* `RANGE-OR-ARRAY` */
void parse_sweep(struct parser *parser, struct sweep *sweep);

/* parse_text.c */
struct text_form parse_text(struct parser *parser, bool is_answer);
void parse_game(struct parser *parser, struct statement *statement);

/* parse_move.c */
void parse_move(struct parser *parser, struct statement *statement);

/* compile.c */
struct code compile_expression(struct parser *parser, const struct expression *expression);
struct code compile_move(struct parser *parser, struct move_line *move);
void compile_statements(struct parser *parser);

#endif
