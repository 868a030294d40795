/* The little that the lexer must know about Unicode. */
#ifndef TEXT_LEX_CHARACTERS_H
#define TEXT_LEX_CHARACTERS_H

#include "base/error.h"

enum {
    MINUS_SIGN = 0x2212,
    BYTE_ORDER_MARK = 0xfeff,
    FULL_WIDTH_COMMA = 0xff0c,
    UNDECODED = 0xfffd, /* a byte above 127 in text that is only skipped */
    END_OF_FILE_MARK = 0x1a,
    NOT_TEXT = 0x110000
};

/* A character may straddle two chunks, so it is put together a byte at a time. */
struct character {
    uint32_t code;
    unsigned nbytes, nmissing;
    char bytes[5];
};

bool character_add_wide(struct character *character, unsigned char byte);

/* True once the character is whole. Its code is NOT_TEXT if the bytes are not UTF-8. */
static inline bool character_add(struct character *character, unsigned char byte)
{
    if (byte >= 0x80 || character->nmissing)
        return character_add_wide(character, byte);
    *character = (struct character){byte, 1, 0, {(char)byte}};
    return true;
}

/* The first character of a text; NOT_TEXT if it has none. */
struct character character_at(const char *bytes, size_t nbytes);

/* Undoes the last `character_add`. */
static inline void character_take_back(struct character *character)
{
    if (character->nbytes > 1) {
        character->code >>= 6;
        character->nbytes--;
        character->nmissing = 1;
    }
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
