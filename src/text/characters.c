#include "text/characters.h"

#include "base/arithmetic.h"
#include "base/decimal.h"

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
    bool continues = (byte & 0xc0) == 0x80;
    if (continues && --character->nmissing > 0)
        return false;
    if (!continues || character->code < least_code[character->nbytes])
        character->code = NOT_TEXT;
    character->nmissing = 0;
    return true;
}

bool is_text(uint32_t code)
{
    if (code < ' ')
        return code >= '\t' && code <= '\r';
    return code != 0x7f && code < NOT_TEXT;
}

/* Not `iswalpha`: it depends on the locale, and takes the digits of other scripts for letters. */
bool is_letter(uint32_t code)
{
    static const struct range letters[] = {
        {'A', 'Z'},       {'a', 'z'},       {0xc0, 0xd6},     {0xd8, 0xf6},     {0xf8, 0x2af},
        {0x386, 0x5ea},   {0x620, 0x64a},   {0x904, 0x939},   {0x985, 0x9b9},   {0xe01, 0xe30},
        {0x10a0, 0x11ff}, {0x1e00, 0x1ffc}, {0x3041, 0x30fa}, {0x3400, 0xd7a3},
    };
    for (size_t i = 0; i < COUNT_OF(letters); i++)
        if (code >= letters[i].low && code <= letters[i].high)
            return true;
    return false;
}

static const char *explain(uint32_t code)
{
    switch (code) {
    case '-':
    case MINUS_SIGN:
        return "a minus sign; numbers must be 0 or more";
    case '.':
        return "a decimal point; write whole numbers, without fractions or thousands marks";
    case '#':
        return "a comment after numbers; give it a line of its own";
    case '(':
    case '[':
        return "a bracket; write the numbers bare, with one position or move per line";
    case BYTE_ORDER_MARK:
        return "a byte-order mark inside the file; remove it when you join files";
    case 0xa0:
    case 0x202f:
        return "a no-break space; use plain blanks, and none inside a number";
    case '\v':
    case '\f':
        return "a form feed or vertical tab; use plain blanks and line ends";
    default:
        return NULL;
    }
}

bool fail_character(grundy_error *error, struct place place, const struct character *character)
{
    if (!is_text(character->code))
        return fail_at(error, place,
                       "bytes that are not text; input must be uncompressed ASCII or UTF-8");
    const char *known = explain(character->code);
    if (known)
        return fail_at(error, place, "%s", known);
    if (character->code < 0x80)
        return fail_at(error, place, "'%s' among the numbers; write whole numbers in plain digits",
                       character->bytes);
    return fail_at(error, place,
                   "'%s' (U+%04X) among the numbers; write whole numbers in plain digits",
                   character->bytes, character->code);
}
