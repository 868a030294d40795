/* The little that the lexer must know about Unicode. */
#ifndef TEXT_LEX_CHARACTERS_H
#define TEXT_LEX_CHARACTERS_H

#include "base/error.h"
#include "base/strings/utf8.h"

enum {
    MINUS_SIGN = 0x2212,
    BYTE_ORDER_MARK = 0xfeff,
    FULL_WIDTH_COMMA = 0xff0c,
    UNDECODED = 0xfffd, /* a byte above 127 in text that is only skipped */
    END_OF_FILE_MARK = 0x1a
};

static inline bool is_break(char c)
{
    return c == '\n' || c == '\r';
}

static inline bool is_text(uint32_t code)
{
    if (code < ' ')
        return code >= '\t' && code <= '\r';
    return code != 0x7f && code < NOT_TEXT;
}

/* The no-break spaces, and the full-width one. */
static inline bool is_wide_space(uint32_t code)
{
    return code == 0xa0 || code == 0x2007 || code == 0x202f || code == 0x3000;
}

/* Arabic, Persian, Devanagari and full-width. */
static inline bool is_wide_digit(uint32_t code)
{
    return code - 0x660 < 10 || code - 0x6f0 < 10 || code - 0x966 < 10 || code - 0xff10 < 10;
}

/* The blocks of punctuation, symbols and invisible characters. */
static inline bool is_wide_mark(uint32_t code)
{
    return (code >= 0x80 && code < 0xc0) || (code >= 0x2000 && code < 0x2c00) ||
           (code >= 0x3000 && code < 0x3040) || (code >= 0xfe00 && code < 0xff10) ||
           code == UNDECODED;
}

/* The error for a character that has no business among numbers. */
bool fail_character(grundy_error *error, struct place place, const struct character *character);

#endif
