#include "base/strings/utf8.h"

bool character_add_wide(struct character *character, unsigned char byte)
{
    static const uint32_t least_code[] = {0, 0, 0x80, 0x800, 0x10000};
    if (character->nmissing == 0) {
        unsigned nmissing = (unsigned)((byte >= 0xc0) + (byte >= 0xe0) + (byte >= 0xf0));
        *character = (struct character){byte & (0x7fU >> nmissing), 1, nmissing, {(char)byte}};
        if (byte < 0xc0 || byte > 0xf4)
            *character = (struct character){.code = NOT_TEXT, .nbytes = 1};
        return character->nmissing == 0;
    }
    character->bytes[character->nbytes++] = (char)byte;
    character->code = character->code << 6 | (byte & 0x3fU);
    bool continues = continues_character(byte);
    if (continues && --character->nmissing > 0)
        return false;
    if (!continues || character->code < least_code[character->nbytes])
        character->code = NOT_TEXT;
    character->nmissing = 0;
    return true;
}

struct character character_at(const char *bytes, size_t nbytes)
{
    struct character character = {0};
    for (size_t i = 0; i < nbytes; i++)
        if (character_add(&character, (unsigned char)bytes[i]))
            return character;
    return (struct character){.code = NOT_TEXT};
}
