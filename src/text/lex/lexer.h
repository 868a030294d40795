/*
 * The one definition of the input language: bytes in, numbers and line ends out. It can stop and
 * go on at any byte, so a number, a comment or a CRLF pair may straddle chunks.
 */
#ifndef TEXT_LEX_LEXER_H
#define TEXT_LEX_LEXER_H

#include "base/buffer.h"
#include "base/settings.h"
#include "kernels/kernel.h"
#include "text/lex/characters.h"
#include "text/lex/columns.h"
#include "text/lex/floats.h"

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
    bool has_sign, negative, after_dots;
};

/* What a kind of file allows. */
struct syntax {
    bool any_whitespace;   /* form feeds and vertical tabs are blanks */
    bool as_scanf;         /* only ASCII blanks between numbers, and no floats or late comments */
    bool tight_comments;   /* a # after numbers needs no blank after it */
    bool hash_words;       /* a word may begin with #, so a comment needs a blank after it */
    bool percent_comments; /* % is like # */
    bool braces;           /* a {...} may end a line of two or more cells */
    bool signs;            /* minus signs */
    bool ranges;           /* 1..3 */
};

/* What the head of a file says of its rows. All zeros says nothing. */
struct row_shape {
    struct chosen_columns chosen;
    uint64_t ncells, ntabs; /* of a header that fits the first row */
    bool is_fixed;          /* something other than a header says how many cells there are */
    bool may_be_short;      /* and lack chosen cells */
    bool has_wide_commas;   /* they separate chosen and skipped cells, so text is decoded */
    bool has_spaced_commas; /* so one without a blank could mark thousands */
    bool needs_labels;      /* the header is numbers, so a row without a label could be another */
    bool may_be_undirected; /* a skipped cell could say so of an edge */
    bool after_total;       /* the choice of columns begins after a line that has T */
};

enum lexer_state {
    LEXER_BEFORE_CELL,
    LEXER_AFTER_CELL,
    LEXER_ONE_DOT,
    LEXER_TWO_DOTS,
    LEXER_HASH, /* after numbers */

    LEXER_EQUALS, /* as in Excel's ="6" */
    LEXER_OPENED_QUOTE,
    LEXER_SIGN,
    LEXER_DIGITS,
    LEXER_POINT,
    LEXER_PLACES,
    LEXER_E,
    LEXER_EXPONENT_SIGN,
    LEXER_EXPONENT,
    LEXER_IN_QUOTES, /* after the number */
    LEXER_CLOSED_QUOTE,

    /* From here on, bytes are not decoded. */
    LEXER_COMMENT,
    LEXER_TITLE, /* or any other rest of a line that needs no look */
    LEXER_BRACES,
    LEXER_TEXT,
    LEXER_QUOTED_TEXT,
    LEXER_QUOTE_IN_TEXT
};

/* The word may begin with a capital. */
#define UNDIRECTED_END "ndirected"

enum { COMMENT_START_NBYTES = 20 };

/* What the lexer knows of the line that it is in. A column of 0 stands for none. */
struct row {
    uint64_t cell; /* from 0 */
    bool has_number, has_text;
    uint64_t empty_column, float_column;
    uint64_t mark_column, marked_column; /* of what could mark thousands, and just after it */
    uint64_t ntabs, tab_gap_column;
    bool tab_cell_is_filled, has_number_after_tab_gap;
    unsigned nmatched;  /* letters of UNDIRECTED_END */
    unsigned range;     /* of the chosen columns, whose held numbers are being given out */
    uint64_t nreleased; /* of that range */
};

struct lexer {
    struct syntax syntax;
    struct row_shape shape;
    const struct kernel *kernel;
    struct fold fold;
    struct buffer *kept_digits; /* gets those that are folded; NULL again if memory runs out */
    char separator; /* ' ', ',' or ';', or with chosen columns a tab; 0 until the file has shown it
                     */

    enum lexer_state state;
    uint64_t offset, line, line_offset;
    struct character character;
    bool after_return;
    struct place end_mark; /* line 0 if there is none */
    struct row row;
    struct buffer held; /* a token per cell of the row, if the chosen columns reorder them */

    struct token open; /* the number being read; its residue, once `large` */
    bool large, quoted, follows_mark;
    struct written_float written;
    uint64_t point_column;

    char comment[COMMENT_START_NBYTES + 1]; /* its start */
    uint64_t comment_column;
    uint32_t last_skipped; /* in a comment or in braces */
};

void lexer_init(struct lexer *lexer, enum isa isa, struct syntax syntax);
void lexer_free(struct lexer *lexer);

/* Makes `to` stand where `from` does, which must hold no cells. */
static inline void lexer_assign(struct lexer *to, const struct lexer *from)
{
    struct buffer held = {to->held.bytes, 0, to->held.capacity};
    *to = *from;
    to->held = held;
}

/* Goes to the start of a later line, as line 1. It keeps what the first query has shown. */
void lexer_restart(struct lexer *lexer, uint64_t offset);

/* The line that begins here is text, to be skipped. */
static inline void lexer_skip_title(struct lexer *lexer)
{
    lexer->state = LEXER_TITLE;
}

/* Reads from *at until it has a token. */
enum token_kind lexer_next(struct lexer *lexer, const char **at, const char *end,
                           struct token *token, grundy_error *error);

/* The tokens that the end of the input brings, the last of them TOKEN_END. */
enum token_kind lexer_finish(struct lexer *lexer, struct token *token, grundy_error *error);

static inline struct place lexer_place(const struct lexer *lexer)
{
    return (struct place){lexer->line, lexer->offset - lexer->line_offset + 1};
}

/* A file that has shown no commas or semicolons so far may not use them later. */
void lexer_settle(struct lexer *lexer);

/* Text that a thread has read without this lexer. */
struct plain_extent {
    size_t nbytes;
    uint64_t nbreaks;
    size_t last_line_nbytes; /* after the last line end, if there is one */
    size_t last_line_count;  /* its numbers */
    bool ends_line;          /* there is a line end after the last number */
};

/* What plain rows have between their cells. Under a header with tabs, each tab counts. */
static inline char lexer_gap(const struct lexer *lexer)
{
    return (char)(lexer->shape.ntabs && lexer->separator == ' ' ? '\t' : lexer->separator);
}

/* If so, only a row with as many cells as the header may have a float. */
static inline bool lexer_floats_need_header(const struct lexer *lexer)
{
    return lexer->separator == ',' && !lexer->shape.is_fixed;
}

/* Would a digit here start a number, with nothing around it that a kernel cannot see? */
bool lexer_expects_number(const struct lexer *lexer);
void lexer_skip_plain(struct lexer *lexer, const struct plain_extent *extent);

/* Adds digits that were folded elsewhere to the open number. False if they do not fit there. */
bool lexer_skip_digits(struct lexer *lexer, uint64_t modulus, uint64_t residue, size_t ndigits);

#endif
