/* The portable kernel: a number and the gap after it at a time. */
#include "kernels/scalar.h"
#include "base/strings/decimal.h"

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

static void merge(uint8_t *merged, const uint8_t *here, const uint32_t *distances, size_t count)
{
    /* Half a row at a time, which fits in the registers of any processor with vectors. */
    enum { HALF = ROW_NBYTES / 2 };
    for (size_t start = 0; start < ROW_NBYTES; start += HALF) {
        uint8_t half[HALF];
        memcpy(half, merged + start, HALF);
        for (size_t i = 0; i < count; i++)
            for (size_t j = 0; j < HALF; j++)
                half[j] |= (here - distances[i])[start + j];
        memcpy(merged + start, half, HALF);
    }
}

size_t find_xor_scalar(const uint16_t *a, const uint16_t *b, size_t count, uint16_t value)
{
    /* Whole blocks first, in a loop that compilers vectorise. */
    enum { BLOCK = 64 };
    size_t i = 0;
    for (; i + BLOCK <= count; i += BLOCK) {
        uint16_t found = 0;
        for (size_t j = 0; j < BLOCK; j++)
            found |= (uint16_t)(a[i + j] ^ b[i + j]) == value ? UINT16_MAX : 0;
        if (found)
            break;
    }
    while (i < count && (a[i] ^ b[i]) != value)
        i++;
    return i;
}

const struct kernel kernel_scalar = {
    .span_digits = span_digits_scalar,
    .span_digits_back = span_digits_back_scalar,
    .fold_digits = fold_digits_scalar,
    .scan = scan,
    .merge = merge,
    .find_xor = find_xor_scalar,
};
