/* The little that the lexer must know about Unicode. */
#ifndef TEXT_CHARACTERS_H
#define TEXT_CHARACTERS_H

#include "base/error.h"

enum {
    MINUS_SIGN = 0x2212,
    BYTE_ORDER_MARK = 0xfeff,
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

bool is_text(uint32_t code);
bool is_letter(uint32_t code);

/* The error for a character that has no business among numbers. */
bool fail_character(grundy_error *error, struct place place, const struct character *character);

#endif
