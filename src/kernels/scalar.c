/* The portable kernel: a number and the gap after it at a time. */
#include "base/decimal.h"
#include "kernels/kernel.h"

size_t span_digits_scalar(const char *bytes, size_t nbytes)
{
    size_t n = 0;
    while (n + 8 <= nbytes && word_is_digits(load_word(bytes + n)))
        n += 8;
    while (n < nbytes && is_digit(bytes[n]))
        n++;
    return n;
}

size_t span_digits_back_scalar(const char *end, size_t nbytes)
{
    size_t n = 0;
    while (n + 8 <= nbytes && word_is_digits(load_word(end - n - 8)))
        n += 8;
    while (n < nbytes && is_digit(*(end - n - 1)))
        n++;
    return n;
}

/* Returns the next number's start, or NULL if the gap is not plain. */
static inline const char *skip_gap(const char *at, const char *end, char separator,
                                   uint64_t *nbreaks)
{
    if (*at == separator)
        at++;
    else if (separator != ' ' && *at != '\n' && *at != '\r')
        return NULL;
    for (; at < end && !is_digit(*at); at++) {
        if (*at == '\r' || *at == '\n')
            *nbreaks += *at == '\r' || at[-1] != '\r';
        else if (*at != ' ' && *at != '\t')
            return NULL;
    }
    return at;
}

static bool scan(struct plain_text text, const struct fold *fold, struct strip *strip)
{
    const char *end = text.bytes + text.nbytes;
    size_t count = 0;
    size_t nlines = 0;
    uint64_t nbreaks = 0;
    for (const char *at = text.bytes; at < end;) {
        const char *start = at;
        uint64_t number = 0;
        for (; is_digit(*at) && at - start < DECIMAL_MAX_DIGITS; at++)
            number = 10 * number + (uint64_t)(*at - '0');
        strip->numbers[count] = number;
        if (at - start == DECIMAL_MAX_DIGITS) {
            at += span_digits_scalar(at, (size_t)(end - at));
            if (!fold_number(fold, fold_digits_scalar, start, (size_t)(at - start),
                             &strip->numbers[count]))
                return false;
        }
        uint64_t nbreaks_before = nbreaks;
        at = skip_gap(at, end, text.separator, &nbreaks);
        if (!at)
            return false;
        strip->line_ends[nlines] = (uint32_t)++count;
        nlines += nbreaks != nbreaks_before;
    }
    strip->count = count;
    strip->nlines = nlines;
    strip->nbreaks = nbreaks;
    return true;
}

/* Adds up the digits at `at`, and returns their end. '0' is a multiple of 3 and can stay in. */
static inline const char *add_digits(const char *at, const char *end, uint64_t *sum)
{
    for (; end - at >= 8 && word_is_digits(load_word(at)); at += 8)
        *sum += (load_word(at) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56;
    for (; is_digit(*at); at++)
        *sum += (uint64_t)*at;
    return at;
}

/* The player to move wins when (a + c) mod 2 differs from (b + d) mod 3. */
static bool wand(struct plain_text text, struct wand_lines *lines)
{
    const char *end = text.bytes + text.nbytes;
    size_t count = 0;
    uint64_t nbreaks = 0;
    for (const char *at = text.bytes; at < end;) {
        uint64_t last_digits = 0;
        uint64_t digit_sum = 0;
        for (int counter = 0; counter < 4; counter++) {
            uint64_t sum = 0;
            at = add_digits(at, end, &sum);
            if (counter % 2)
                digit_sum += sum;
            else
                last_digits += (uint64_t)at[-1];
            uint64_t nbreaks_before = nbreaks;
            at = skip_gap(at, end, text.separator, &nbreaks);
            bool line_ends = nbreaks != nbreaks_before;
            if (!at || line_ends != (counter == 3))
                return false;
        }
        lines->wins[count++] = last_digits % 2 != digit_sum % 3;
    }
    lines->count = count;
    lines->nbreaks = nbreaks;
    return true;
}

struct kernel kernel_scalar(void)
{
    return (struct kernel){span_digits_scalar, span_digits_back_scalar, fold_digits_scalar, scan,
                           wand};
}
