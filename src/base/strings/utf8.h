/* The one decoder of UTF-8. */
#ifndef BASE_STRINGS_UTF8_H
#define BASE_STRINGS_UTF8_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define UTF8_MARK "\xef\xbb\xbf"

enum { NOT_TEXT = 0x110000 };

static inline bool continues_character(int byte)
{
    return (byte & 0xc0) == 0x80;
}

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

#endif
