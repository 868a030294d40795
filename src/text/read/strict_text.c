#include "text/read/strict_text.h"

#include <errno.h>
#include <stdlib.h>

#include "base/file.h"
#include "base/quote.h"
#include "text/read/signature.h"

enum { READ_NBYTES = 128 << 10 };

bool strict_open(struct strict_text *text, struct source source)
{
    *text = (struct strict_text){
        .line = 1, .source = source, .bytes = malloc(READ_NBYTES + STRICT_WINDOW)};
    text->at = text->end = text->bytes;
    if (text->bytes)
        strict_refill(text);
    return text->bytes;
}

void strict_close(struct strict_text *text)
{
    free(text->bytes);
    buffer_free(&text->digits);
}

void strict_refill(struct strict_text *text)
{
    struct source *source = &text->source;
    size_t nkept = (size_t)(text->end - text->at);
    size_t nbytes = READ_NBYTES - nkept;
    text->offset = strict_offset(text);
    memmove(text->bytes, text->at, nkept);
    if (source->stream) {
        nbytes = file_read(source->stream, text->bytes + nkept, nbytes);
        text->errnum = ferror(source->stream) ? errno : 0;
    } else if ((nbytes = smaller(nbytes, source->nbytes)) > 0) {
        memcpy(text->bytes + nkept, source->bytes, nbytes);
        source->bytes += nbytes;
        source->nbytes -= nbytes;
    }
    text->is_drained = nkept + nbytes < READ_NBYTES;
    text->at = text->bytes;
    text->end = memset(text->bytes + nkept + nbytes, 0, STRICT_WINDOW);
}

bool strict_fail(const struct strict_text *text, const char *wanted, grundy_error *error)
{
    struct text rest = {text->at, (size_t)(text->end - text->at)};
    struct quotation quotation;
    const char *found = strict_offset(text) == 0 ? signature_kind(rest) : NULL;
    if (rest.nbytes == 0)
        found = "the end of the file";
    else if (*text->at == '\r')
        found = "a carriage return; lines end in LF alone";
    else if (*text->at == '\n')
        found = strict_place(text).column == 1 ? "an empty line" : "the end of the line";
    else if (*text->at == ' ' || *text->at == '\t')
        found = *text->at == ' ' ? "a blank" : "a tab";
    else if (text_starts_with(rest, "\xef\xbb\xbf"))
        found = "a byte-order mark";
    if (found)
        return fail_at(error, strict_place(text), "expected %s, not %s", wanted, found);
    return fail_at(
        error, strict_place(text), "expected %s, not '%s'", wanted,
        quote_text(&quotation, text->at, smaller(larger(strcspn(text->at, " \r\n"), 1), 20)));
}

bool strict_take_gap(struct strict_text *text, char gap, grundy_error *error)
{
    strict_fill(text);
    if (*text->at != gap)
        return strict_fail(text, gap == ' ' ? "a blank and a number" : "the end of the line",
                           error);
    text->at++;
    if (gap == '\n')
        strict_count_line(text);
    return true;
}

static bool take_digits(struct strict_text *text)
{
    text->digits.nbytes = 0;
    while (is_digit(*text->at)) {
        size_t ndigits = strspn(text->at, "0123456789");
        if (!buffer_append(&text->digits, text->at, ndigits))
            return false;
        text->at += ndigits;
        strict_fill(text);
    }
    return buffer_append(&text->digits, "", 1);
}

bool strict_take_number(struct strict_text *text, struct long_number *number, grundy_error *error)
{
    strict_fill(text);
    const struct place place = strict_place(text);
    const bool is_negative = *text->at == '-';
    const char *digits = text->at + is_negative;
    if (!is_digit(*digits))
        return strict_fail(text, "a number", error);
    if (*digits == '0' && (is_negative || is_digit(digits[1])))
        return fail_at(error, place, "this number has a %s",
                       is_digit(digits[1]) ? "leading zero" : "needless minus sign");
    text->at = digits;
    if (!take_digits(text))
        return fail_memory(error);
    uint64_t magnitude = 0;
    bool fits =
        decimal_parse(text->digits.bytes, &magnitude) && magnitude - is_negative <= INT64_MAX;
    *number = fits ? (struct long_number){.small = (int64_t)(is_negative ? -magnitude : magnitude)}
                   : (struct long_number){INT64_MAX, text->digits.bytes, text->digits.nbytes - 1};
    return fits || !is_negative || fail_at(error, place, "this number is below -2^63");
}
