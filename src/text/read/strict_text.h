/* Reads text in which every byte has to be right: plain numbers, single blanks, LF. */
#ifndef TEXT_READ_STRICT_TEXT_H
#define TEXT_READ_STRICT_TEXT_H

#include "base/strings/decimal.h"
#include "kernels/fold.h"
#include "language/value.h"
#include "text/read/buffered.h"

enum { STRICT_WINDOW = BUFFERED_NZEROS /* bytes that can be looked at after strict_fill */ };

struct strict_text {
    struct buffered input;
    uint64_t line, line_offset;
    struct buffer digits; /* of the last long number */
};

/* False for lack of memory. It must be closed even then. */
bool strict_open(struct strict_text *text, struct source source);
void strict_close(struct strict_text *text);

static inline void strict_fill(struct strict_text *text)
{
    buffered_show(&text->input, STRICT_WINDOW);
}

static inline struct place strict_place(const struct strict_text *text)
{
    return (struct place){text->line, buffered_offset(&text->input) - text->line_offset + 1};
}

/* Call it just after the line end. */
static inline void strict_count_line(struct strict_text *text)
{
    text->line++;
    text->line_offset = buffered_offset(&text->input);
}

/* Passes a number of up to 18 digits without a sign or a leading zero. Else NULL. */
static inline const char *strict_take_short(const char *at, int64_t *number)
{
    uint64_t word = load_word(at);
    uint64_t values = word ^ 0x3030303030303030;
    uint64_t others = ((values + 0x0606060606060606) | values) & 0xf0f0f0f0f0f0f0f0;
    if (others) {
        const size_t ndigits = lowest_bit(others) / 8;
        if (ndigits == 0 || (*at == '0' && ndigits > 1))
            return NULL;
        *number = (int64_t)group_value(word << (64 - 8 * ndigits));
        return at + ndigits;
    }
    uint64_t value = group_value(word);
    const char *end = at + 8;
    for (; is_digit(*end); end++) {
        if (end == at + 18)
            return NULL;
        value = 10 * value + (uint64_t)(*end - '0');
    }
    *number = (int64_t)value;
    return *at == '0' ? NULL : end;
}

/* Any number. Its digits last until the next. The error's message says only what is wrong. */
bool strict_take_number(struct strict_text *text, struct long_number *number, grundy_error *error);

/* Takes a blank or a line end. */
bool strict_take_gap(struct strict_text *text, char gap, grundy_error *error);

/* "expected WANTED, not" what comes next. */
bool strict_fail(const struct strict_text *text, const char *wanted, grundy_error *error);

#endif
