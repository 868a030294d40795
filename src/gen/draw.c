#include "gen/draw.h"

void draw_init(struct draw *draw, struct range range, bool by_length, const uint64_t *labels)
{
    draw->range = range;
    draw->by_length = by_length;
    draw->labels = labels;
    for (uint32_t n = 0; n < COUNT_OF(draw->quads); n++)
        draw->quads[n] =
            (n / 1000 | n / 100 % 10 << 8 | n / 10 % 10 << 16 | n % 10 << 24) + 0x30303030;
    for (uint64_t n = range.low; n <= range.high && draw_is_small(draw); n++) {
        char text[DECIMAL_MAX_DIGITS] = "";
        *decimal_put(text, n) = ' ';
        text[7] = (char)(decimal_length(n) + 1);
        draw->spellings[n] = load_word(text);
    }
}

uint64_t draw_max_ndigits(const struct draw *draw)
{
    uint64_t high = draw->range.high;
    return draw->by_length ? high : decimal_length(draw->labels ? draw->labels[high] : high);
}

uint64_t drawn_value(const struct draw *draw, const struct fold *fold, const struct kernel *kernel,
                     struct drawn number)
{
    char digits[DRAW_PART_NDIGITS + DRAW_SLACK];
    if (number.ndigits == 0)
        return number.value;
    uint64_t value = 0;
    if (number.ndigits <= DRAW_PART_NDIGITS) {
        put_part(digits, draw, number, 0);
        fold_number(fold, kernel->fold_digits, digits, number.ndigits, &value);
        return value;
    }
    for (uint64_t start = 0; start < number.ndigits; start += DRAW_PART_NDIGITS) {
        size_t ndigits = (size_t)(put_part(digits, draw, number, start) - digits);
        value = kernel->fold_digits(fold, value, digits, ndigits);
    }
    return fold->zero + value;
}
