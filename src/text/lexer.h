/*
 * The one definition of the input language: bytes in, numbers and line ends out. It can stop and
 * go on at any byte, so a number, a comment or a CRLF pair may straddle chunks.
 */
#ifndef TEXT_LEXER_H
#define TEXT_LEXER_H

#include "base/buffer.h"
#include "base/settings.h"
#include "kernels/kernel.h"
#include "text/characters.h"
#include "text/title.h"

enum token_kind {
    TOKEN_NONE, /* the bytes ran out */
    TOKEN_NUMBER,
    TOKEN_LARGE,    /* the open number has reached 2^64: set the lexer's fold, or give up */
    TOKEN_LINE_END, /* of a line that has numbers */
    TOKEN_END,
    TOKEN_ERROR
};

struct token {
    enum token_kind kind;
    struct place place;
    uint64_t number; /* exact, or a stand-in */
    uint64_t ndigits;
    bool negative, after_dots;
};

struct syntax {
    bool any_whitespace; /* form feeds and vertical tabs are blanks */
    bool blanks_only;    /* no commas or semicolons */
    bool late_comments;  /* also after numbers */
    bool signs;          /* minus signs */
    bool ranges;         /* 1..3 */
    struct column_names columns;
};

enum lexer_state {
    LEXER_LINE_START,
    LEXER_OPENED_QUOTE,
    LEXER_SIGN,
    LEXER_DIGITS,
    LEXER_IN_QUOTES, /* after the digits */
    LEXER_CLOSED_QUOTE,
    LEXER_AFTER_NUMBER,
    LEXER_AFTER_SEPARATOR,
    LEXER_ONE_DOT,
    LEXER_TWO_DOTS,
    LEXER_COMMENT,
    LEXER_TITLE
};

struct lexer {
    struct syntax syntax;
    const struct kernel *kernel;
    struct fold fold;
    char separator; /* ' ', ',' or ';'; 0 until the file has shown it */
    unsigned ntitles;

    enum lexer_state state;
    uint64_t offset, line, line_offset;
    struct character character;
    struct token open; /* the number being read; its residue, once `large` */
    bool large, quoted, after_return, line_has_number, file_has_number;
    struct place empty_cell, end_mark; /* line 0 if there is none */
    struct buffer title;
    char comment[COMMENT_START_NBYTES + 1]; /* its start */
    struct place comment_place;
};

void lexer_init(struct lexer *lexer, enum isa isa, struct syntax syntax);
void lexer_free(struct lexer *lexer);

/* Goes to the start of a later line, as line 1. It keeps what the first query has shown. */
void lexer_restart(struct lexer *lexer, uint64_t offset);

/* Reads from *at until it has a token. */
enum token_kind lexer_next(struct lexer *lexer, const char **at, const char *end,
                           struct token *token, grundy_error *error);

/* The tokens that the end of the input brings, the last of them TOKEN_END. */
enum token_kind lexer_finish(struct lexer *lexer, struct token *token, grundy_error *error);

struct place lexer_place(const struct lexer *lexer);

/* A file that has shown no commas or semicolons so far may not use them later. */
void lexer_settle(struct lexer *lexer);

/* Text that a kernel has accepted. */
struct plain_extent {
    size_t nbytes;
    uint64_t nbreaks;
    size_t last_line_nbytes; /* after the last line end, if there is one */
    bool ends_line;          /* there is a line end after the last number */
};

/* Would a digit here start a number, with nothing around it that a kernel cannot see? */
bool lexer_expects_number(const struct lexer *lexer);
void lexer_skip_plain(struct lexer *lexer, const struct plain_extent *extent);

/* Adds digits that were folded elsewhere to the open number. False if they do not fit there. */
bool lexer_skip_digits(struct lexer *lexer, uint32_t modulus, uint64_t residue, size_t ndigits);

#endif
