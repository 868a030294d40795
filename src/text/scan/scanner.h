/*
 * Cuts a chunk into stretches and reads them, on a thread that knows nothing of the text before.
 * Each is read on the guess that it begins between two cells, and ends just before another number,
 * so it is only a shortcut: the file's lexer may take it, or read its bytes after all.
 *
 * A stretch goes to the fastest reader that accepts it: a kernel; a kernel, after quotes, signs,
 * comments and row labels are blanked out; or the reader of rows.
 */
#ifndef TEXT_SCAN_SCANNER_H
#define TEXT_SCAN_SCANNER_H

#include "text/lex/lexer.h"

enum stretch_kind {
    STRETCH_TEXT,    /* not read */
    STRETCH_DIGITS,  /* part of a long number, folded */
    STRETCH_NUMBERS, /* in the scanner's strip */
    STRETCH_OUTCOMES /* whole lines, in the scanner's outcomes */
};

struct stretch {
    enum stretch_kind kind;
    const char *bytes;
    struct plain_extent extent;
    bool starts_line;
    bool is_plain;    /* its digits are just those of its numbers */
    uint64_t modulus; /* that its long numbers were folded by */
    uint64_t residue;
};

/* What all threads know of a file, once its start has been read. */
struct scan_rules {
    struct lexer model; /* never run */
    fused_fn *fused;    /* or NULL */
    unsigned fused_width;
    size_t strip_nbytes;
};

enum tier { TIER_KERNEL, TIER_TIDY, TIER_ROWS };

/* All zeros is ready for scanner_begin. It keeps its buffers from one chunk to the next. */
struct scanner {
    bool may_be_narrow; /* its user can take narrow strips */
    struct strip strip;
    struct outcomes outcomes;
    bool out_of_memory;

    const struct scan_rules *rules;
    const struct fold *fold;
    const char *start, *end, *at;
    bool in_long_number;
    enum tier tier;
    unsigned nstretches;       /* since the tier changed */
    const char *unfused_until; /* the fused kernel has turned this text down */
    size_t fused_nstrips;
    struct buffer scratch, plain;
    struct lexer spare;
};

/* The lexer's separator must be settled. */
struct scan_rules scan_rules_of(const struct lexer *lexer, const struct settings *settings);

void scanner_begin(struct scanner *scanner, const struct scan_rules *rules, const struct fold *fold,
                   const char *bytes, size_t nbytes);

/* False at the chunk's end. A strip's numbers lie just past the end of `numbers`. */
bool scanner_next(struct scanner *scanner, struct buffer *numbers, struct stretch *stretch);

void scanner_free(struct scanner *scanner);

#endif
