#include "problem/words.h"

#include <inttypes.h>
#include <stdio.h>

#include "text/lex/characters.h"

bool fail_stray(const struct run *run, const struct field *field, struct text rest,
                struct place place)
{
    const uint32_t code = character_at(rest.bytes, rest.nbytes).code;
    char found[32];
    if (code == BYTE_ORDER_MARK)
        snprintf(found, sizeof found, "a byte-order mark");
    else if (code > ' ' && code <= '~')
        snprintf(found, sizeof found, "'%c'", (int)code);
    else if (is_text(code))
        snprintf(found, sizeof found, "U+%04" PRIX32, code);
    else
        snprintf(found, sizeof found, "the byte 0x%02x", (unsigned char)*rest.bytes);
    return fail_at(run->scope.error, place, "%.60s: %s is not one of \"%.200s\"",
                   variable_of(run, field)->name, found, field->alphabet->spelling);
}

bool fail_length(const struct run *run, const struct field *field, uint64_t length, uint64_t wanted,
                 struct place place)
{
    return fail_at(run->scope.error, place,
                   "%.60s: this word has %" PRIu64 " character%s, but must have %" PRIu64,
                   variable_of(run, field)->name, length, length == 1 ? "" : "s", wanted);
}
