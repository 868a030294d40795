#include "problem/words.h"

#include <inttypes.h>
#include <stdio.h>

#include "text/lex/characters.h"

enum { SLICE = 512 };

static inline __attribute__((always_inline)) size_t
take_letters(const struct alphabet *alphabet, struct text text, bool keeps, int64_t *restrict codes)
{
    size_t count = 0;
    for (; count + LETTER_GROUP <= text.nbytes; count += LETTER_GROUP) {
        const size_t nletters = group_count_letters(alphabet, text.bytes + count);
        if (keeps)
            group_widen(text.bytes + count, codes + count);
        if (nletters < LETTER_GROUP)
            return count + nletters;
    }
    for (; count < text.nbytes && alphabet->has[(unsigned char)text.bytes[count]]; count++)
        if (keeps)
            codes[count] = (unsigned char)text.bytes[count];
    return count;
}

bool word_extend(struct run *run, const struct field *field, struct text text, uint64_t nwanted,
                 size_t *count)
{
    struct value *value = &run->scope.values[field->slot];
    for (*count = 0; *count < nwanted;) {
        const struct text slice = {text.bytes + *count, smaller(text.nbytes - *count, SLICE)};
        int64_t *codes = array_extend(&run->scope, value, slice.nbytes, field->place);
        if (!codes)
            return false;
        const size_t ntaken = take_letters(field->alphabet, slice, true, codes);
        const size_t nspare = slice.nbytes - ntaken;
        value->store.nbytes -= nspare * sizeof *codes;
        value_use_store(value);
        /* The work must not depend on where chunks end. */
        run->meter.spent -= nspare;
        *count += ntaken;
        if (ntaken < SLICE)
            return true;
    }
    *count += take_letters(field->alphabet, text_from(text, *count), false, NULL);
    return true;
}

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
