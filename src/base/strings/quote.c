#include "base/strings/quote.h"

#include <stdio.h>
#include <string.h>

#include "base/arithmetic.h"
#include "base/strings/decimal.h"
#include "base/strings/utf8.h"

static bool is_printable(uint32_t code)
{
    /* Controls, marks that are invisible or reorder a line, surrogates, and non-characters. */
    static const struct range hidden[] = {
        {0, 0x1f},        {0x7f, 0x9f},     {0x200b, 0x200f},
        {0x2028, 0x202e}, {0x2060, 0x206f}, {0xd800, 0xdfff},
        {0xfeff, 0xfeff}, {0xfffe, 0xffff}, {NOT_TEXT, UINT32_MAX},
    };
    for (size_t i = 0; i < COUNT_OF(hidden); i++)
        if (code >= hidden[i].low && code <= hidden[i].high)
            return false;
    return true;
}

const char *quote_text(struct quotation *out, const char *bytes, size_t nbytes)
{
    size_t nread = 0;
    size_t nwritten = 0;
    size_t cut = 0; /* the last boundary that leaves room for the dots */
    while (nread < nbytes) {
        const unsigned char *next = (const unsigned char *)bytes + nread;
        struct character character = character_at(bytes + nread, nbytes - nread);
        size_t length = is_printable(character.code) ? character.nbytes : 0;
        char escape[sizeof "\\xNN"] = "\\t";
        if (!length && *next != '\t')
            snprintf(escape, sizeof escape, "\\x%02x", *next);
        size_t nshown = length ? length : strlen(escape);
        if (nwritten + nshown > QUOTED_MAX_NBYTES)
            break;
        memcpy(out->text + nwritten, length ? bytes + nread : escape, nshown);
        nwritten += nshown;
        nread += larger(length, 1);
        cut = nwritten + strlen("...") <= QUOTED_MAX_NBYTES ? nwritten : cut;
    }
    out->text[nwritten] = 0;
    if (nread < nbytes)
        memcpy(out->text + cut, "...", sizeof "...");
    return out->text;
}
