#include "text/read/strict_text.h"

#include "base/strings/quote.h"
#include "text/read/signature.h"

bool strict_open(struct strict_text *text, struct source source)
{
    *text = (struct strict_text){buffered_of(source), .line = 1};
    strict_fill(text);
    return text->input.store.bytes;
}

void strict_close(struct strict_text *text)
{
    buffer_free(&text->input.store);
    buffer_free(&text->digits);
}

bool strict_fail(const struct strict_text *text, const char *wanted, grundy_error *error)
{
    struct text rest = {text->input.at, buffered_nbytes(&text->input)};
    struct quotation quotation;
    const char *found = buffered_offset(&text->input) == 0 ? signature_kind(rest) : NULL;
    if (rest.nbytes == 0)
        found = "the end of the file";
    else if (*text->input.at == '\r')
        found = "a carriage return; lines end in LF alone";
    else if (*text->input.at == '\n')
        found = strict_place(text).column == 1 ? "an empty line" : "the end of the line";
    else if (*text->input.at == ' ' || *text->input.at == '\t')
        found = *text->input.at == ' ' ? "a blank" : "a tab";
    else if (text_starts_with(rest, UTF8_MARK))
        found = "a byte-order mark";
    if (found)
        return fail_at(error, strict_place(text), "expected %s, not %s", wanted, found);
    return fail_at(error, strict_place(text), "expected %s, not '%s'", wanted,
                   quote_text(&quotation, text->input.at,
                              smaller(larger(strcspn(text->input.at, " \r\n"), 1), 20)));
}

bool strict_take_gap(struct strict_text *text, char gap, grundy_error *error)
{
    strict_fill(text);
    if (*text->input.at != gap)
        return strict_fail(text, gap == ' ' ? "a blank and a number" : "the end of the line",
                           error);
    text->input.at++;
    if (gap == '\n')
        strict_count_line(text);
    return true;
}

static bool take_digits(struct strict_text *text)
{
    text->digits.nbytes = 0;
    while (is_digit(*text->input.at)) {
        size_t ndigits = strspn(text->input.at, "0123456789");
        if (!buffer_append(&text->digits, text->input.at, ndigits))
            return false;
        text->input.at += ndigits;
        strict_fill(text);
    }
    return buffer_append(&text->digits, "", 1);
}

bool strict_take_number(struct strict_text *text, struct long_number *number, grundy_error *error)
{
    strict_fill(text);
    const struct place place = strict_place(text);
    const bool is_negative = *text->input.at == '-';
    const char *digits = text->input.at + is_negative;
    if (!is_digit(*digits))
        return strict_fail(text, "a number", error);
    if (*digits == '0' && (is_negative || is_digit(digits[1])))
        return fail_at(error, place, "this number has a %s",
                       is_digit(digits[1]) ? "leading zero" : "needless minus sign");
    text->input.at = digits;
    if (!take_digits(text))
        return fail_memory(error);
    uint64_t magnitude = 0;
    bool fits =
        decimal_parse(text->digits.bytes, &magnitude) && magnitude - is_negative <= INT64_MAX;
    *number = fits ? (struct long_number){.small = (int64_t)(is_negative ? -magnitude : magnitude)}
                   : (struct long_number){INT64_MAX, text->digits.bytes, text->digits.nbytes - 1};
    return fits || !is_negative || fail_at(error, place, "this number is below -2^63");
}
