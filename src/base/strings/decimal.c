#include "base/strings/decimal.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/arithmetic.h"

/* clang-format off */
const uint64_t powers_of_ten[DECIMAL_MAX_DIGITS] = {
    1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000, 1000000000, 10000000000,
    100000000000, 1000000000000, 10000000000000, 100000000000000, 1000000000000000,
    10000000000000000, 100000000000000000, 1000000000000000000, 10000000000000000000U};
/* clang-format on */

/* The digits of n < 10^8, one per byte: each step halves every lane at once. */
static uint64_t eight_digits(uint64_t n)
{
    uint64_t fours = n / 10000 | n % 10000 << 32;
    uint64_t hundreds = (fours * 10486 >> 20) & 0x0000007f0000007f;
    uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
    uint64_t tens = (twos * 103 >> 10) & 0x000f000f000f000f;
    return (tens | (twos - 10 * tens) << 8) | 0x3030303030303030;
}

static char *put_group(char *out, uint64_t n, size_t length)
{
    uint64_t digits = eight_digits(n) >> (64 - 8 * length);
    memcpy(out, &digits, sizeof digits);
    return out + length;
}

char *decimal_put(char *out, uint64_t n)
{
    const uint64_t group = 100000000;
    size_t length = decimal_length(n);
    if (length <= 8)
        return put_group(out, n, length);
    if (length <= 16)
        return put_group(put_group(out, n / group, length - 8), n % group, 8);
    out = put_group(out, n / group / group, length - 16);
    return put_group(put_group(out, n / group % group, 8), n % group, 8);
}

bool decimal_take(const char **text, uint64_t *n)
{
    const char *at = *text + (**text == '+');
    if (!is_digit(*at))
        return false;
    for (*n = 0; is_digit(*at); at++)
        if (__builtin_mul_overflow(*n, 10, n) || __builtin_add_overflow(*n, *at - '0', n))
            return false;
    *text = at;
    return true;
}

bool decimal_take_range(const char **text, struct range *range)
{
    if (!decimal_take(text, &range->low))
        return false;
    range->high = range->low;
    if (strncmp(*text, "..", 2) != 0)
        return true;
    *text += 2;
    return decimal_take(text, &range->high) && range->low <= range->high;
}

bool decimal_parse(const char *text, uint64_t *n)
{
    return decimal_take(&text, n) && !*text;
}

bool decimal_parse_range(const char *text, struct range *range)
{
    return decimal_take_range(&text, range) && !*text;
}

bool decimal_parse_size(const char *text, uint64_t *nbytes)
{
    static const char units[] = "KMGT";
    if (!decimal_take(&text, nbytes))
        return false;
    if (!*text)
        return true;
    const char *unit = strchr(units, toupper((unsigned char)*text++));
    return unit && (!*text || !strcasecmp(text, "B") || !strcasecmp(text, "iB")) &&
           !__builtin_mul_overflow(*nbytes, UINT64_C(1) << 10 * (unit - units + 1), nbytes);
}
