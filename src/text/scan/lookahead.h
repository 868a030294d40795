/*
 * The numbers in the rest of a chunk, read ahead by all threads. They come in spans, and each span
 * keeps its text and the lexer's state before it, so that any number's token can be had later.
 */
#ifndef TEXT_SCAN_LOOKAHEAD_H
#define TEXT_SCAN_LOOKAHEAD_H

#include "text/scan/scanner.h"

struct span {
    const uint64_t *numbers;
    const uint32_t *line_ends; /* as in struct strip */
    size_t count, nlines;
    /* A number is odd if its token has more to say: it has a minus, follows dots, or is 2^63 or
     * more. Here it is then some number that is no less than LEAST_STAND_IN. */
    bool has_odd;
    bool is_plain; /* see struct stretch */
    const char *bytes, *end;
    struct lexer lexer;
    const struct strips *strips; /* that hold its arrays, while those may still move */
    size_t first_number, first_line_end;
};

struct strips {
    struct buffer numbers, line_ends;
};

/* All zeros is empty. It keeps its buffers from one chunk to the next. */
struct lookahead {
    struct buffer spans;
    struct lexer lexer; /* after the last span */
    struct buffer parts;
    struct strips lexed;
    uint64_t shortcut_nbytes; /* in all chunks so far */
    unsigned threads;         /* the most that took part */
};

/*
 * Reads text that `lexer` stands before. It may stop early, and does so before any error. Only
 * what a thread can check is judged here, so the lexer's separator need not be settled.
 */
void lookahead_read(struct lookahead *ahead, const struct lexer *lexer, const char *bytes,
                    size_t nbytes, const struct settings *settings);
void lookahead_free(struct lookahead *ahead);

static inline const struct span *lookahead_first(const struct lookahead *ahead)
{
    return (const void *)ahead->spans.bytes;
}

static inline size_t lookahead_count(const struct lookahead *ahead)
{
    return ahead->spans.nbytes / sizeof(struct span);
}

#endif
