#include "problem/words.h"

#include <inttypes.h>
#include <stdio.h>

#include "text/lex/characters.h"

enum { GROUP = 8, SLICE = 512 };

/* A group has no branch, so a short word costs one wrong guess of the processor, if any. */
static inline __attribute__((always_inline)) size_t
take_letters(const bool *has, struct text text, bool keeps, int64_t *restrict codes)
{
    const unsigned char *letters = (const unsigned char *)text.bytes;
    size_t count = 0;
    for (; count + GROUP <= text.nbytes; count += GROUP) {
        unsigned members = 0;
        for (size_t i = GROUP; i-- > 0;) {
            members = 2 * members + has[letters[count + i]];
            if (keeps)
                codes[count + i] = letters[count + i];
        }
        if (members != (1U << GROUP) - 1)
            return count + lowest_bit(members + 1);
    }
    for (; count < text.nbytes && has[letters[count]]; count++)
        if (keeps)
            codes[count] = letters[count];
    return count;
}

bool word_extend(struct run *run, const struct field *field, struct text text, uint64_t nwanted,
                 size_t *count)
{
    const bool *has = field->alphabet->has;
    struct value *value = &run->scope.values[field->slot];
    for (*count = 0; *count < nwanted;) {
        const struct text slice = {text.bytes + *count, smaller(text.nbytes - *count, SLICE)};
        int64_t *codes = array_extend(&run->scope, value, slice.nbytes, field->place);
        if (!codes)
            return false;
        const size_t ntaken = take_letters(has, slice, true, codes);
        const size_t nspare = slice.nbytes - ntaken;
        value->store.nbytes -= nspare * sizeof *codes;
        value_use_store(value);
        /* The work must not depend on where chunks end. */
        run->meter.spent -= nspare;
        *count += ntaken;
        if (ntaken < SLICE)
            return true;
    }
    *count += take_letters(has, text_from(text, *count), false, NULL);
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
