#include "text/lex/characters.h"

static const char *explain(uint32_t code)
{
    switch (code) {
    case '-':
    case MINUS_SIGN:
        return "a minus sign; numbers must be 0 or more";
    case '.':
        return "a decimal point; write whole numbers, without fractions or thousands marks";
    case '#':
        return "a comment after numbers; in this format it needs a line of its own";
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
                       "bytes that are not text; numbers must be uncompressed ASCII or UTF-8");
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
