#include "base/quote.h"

#include <stdio.h>
#include <string.h>

#include "base/arithmetic.h"
#include "base/decimal.h"

static bool is_printable(uint32_t code)
{
    /* Controls, marks that are invisible or reorder a line, surrogates, and non-characters. */
    static const struct range hidden[] = {
        {0, 0x1f},        {0x7f, 0x9f},     {0x200b, 0x200f},
        {0x2028, 0x202e}, {0x2060, 0x206f}, {0xd800, 0xdfff},
        {0xfeff, 0xfeff}, {0xfffe, 0xffff}, {0x110000, UINT32_MAX},
    };
    for (size_t i = 0; i < COUNT_OF(hidden); i++)
        if (code >= hidden[i].low && code <= hidden[i].high)
            return false;
    return true;
}

/* The length of the printable character that the bytes begin with, or 0. */
static size_t printable_nbytes(const unsigned char *bytes, size_t nbytes)
{
    static const uint32_t least_code[] = {0, 0, 0x80, 0x800, 0x10000};
    if (*bytes < 0x80)
        return is_printable(*bytes);
    size_t length = 2U + (*bytes >= 0xe0) + (*bytes >= 0xf0);
    if (*bytes < 0xc0 || *bytes > 0xf4 || length > nbytes)
        return 0;
    uint32_t code = *bytes & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    return code >= least_code[length] && is_printable(code) ? length : 0;
}

const char *quote_text(struct quotation *out, const char *bytes, size_t nbytes)
{
    size_t nread = 0;
    size_t nwritten = 0;
    size_t cut = 0; /* the last boundary that leaves room for the dots */
    while (nread < nbytes) {
        const unsigned char *next = (const unsigned char *)bytes + nread;
        size_t length = printable_nbytes(next, nbytes - nread);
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
