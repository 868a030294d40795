#include "text/scan/rows.h"

enum { MAX_EXACT_DIGITS = 19, MAX_QUICK_CELLS = 64 };

#define EACH_BYTE UINT64_C(0x0101010101010101)

/* What a quick read needs of the lexer, where the compiler can keep it in registers. */
struct row_rules {
    const struct row_shape *shape;
    uint64_t chosen_bits; /* a bit for each of the first MAX_QUICK_CELLS cells */
    uint64_t max_ncells;
    char separator, other_blank;
    bool takes_floats, floats_need_header;
};

/* Each byte less '0'. */
static inline uint64_t digits_at(const char *at)
{
    return load_word(at) ^ '0' * EACH_BYTE;
}

static inline uint64_t non_digits(uint64_t digits)
{
    return ((digits + (0x80 - 10) * EACH_BYTE) | digits) & 0x80 * EACH_BYTE;
}

/* Appends the first `count` digits, which are fewer than 8. */
static inline uint64_t append_few(uint64_t value, uint64_t digits, size_t count)
{
    return value * powers_of_ten[count] + group_value(digits << 1 << (63 - 8 * count));
}

/* Appends the digits at `at` to *value, which is right if they total at most MAX_EXACT_DIGITS. */
static inline const char *take_digits(const char *at, uint64_t *value)
{
    for (unsigned nwords = 0; nwords < 3; nwords++, at += 8) {
        uint64_t digits = digits_at(at);
        if (non_digits(digits)) {
            unsigned count = lowest_bit(non_digits(digits)) / 8;
            *value = append_few(*value, digits, count);
            return at + count;
        }
        *value = *value * powers_of_ten[8] + group_value(digits);
    }
    return at;
}

static inline const char *skip_zeros(const char *at)
{
    while (!digits_at(at))
        at += 8;
    return at + lowest_bit(digits_at(at)) / 8;
}

/*
 * `at` is a point, after `ndigits` digits. Only the places that the exponent moves before the point
 * are read, and the rest must be zeros, which spares a division.
 */
static inline const char *take_float(const char *at, size_t ndigits, uint64_t *value)
{
    struct written_float written = {.mantissa = *value, .ndigits = ndigits};
    const char *places = at + 1;
    uint64_t unused = 0;
    const char *end = at = take_digits(places, &unused);
    written.nplaces = (uint64_t)(end - places);
    if ((*at | 0x20) == 'e' && at[1] == '+' && is_digit(at[2]) && is_digit(at[3])) {
        written.has_exponent = true;
        written.exponent = written.scale = (uint64_t)(10 * (at[2] - '0') + at[3] - '0');
        at += 4;
        if (written.scale > smaller(written.nplaces, MAX_EXACT_DIGITS - ndigits))
            return NULL;
        size_t count = written.scale;
        for (; count >= 8; count -= 8, places += 8)
            written.mantissa = written.mantissa * powers_of_ten[8] + group_value(digits_at(places));
        written.mantissa = append_few(written.mantissa, digits_at(places), count);
        places += count;
    }
    bool is_whole = written.nplaces && skip_zeros(places) == end;
    return is_whole && float_read(&written, value) == FLOAT_WHOLE ? at : NULL;
}

static inline const char *take_number(const char *at, bool takes_floats, uint64_t *value,
                                      bool *has_float)
{
    bool is_quoted = *at == '"';
    at += is_quoted;
    const char *digits = at + (*at == '+');
    at = take_digits(digits, value);
    size_t ndigits = (size_t)(at - digits);
    if (ndigits - 1 >= MAX_EXACT_DIGITS)
        return NULL;
    if (*at == '.') {
        *has_float = true;
        if (!takes_floats || !(at = take_float(at, ndigits, value)))
            return NULL;
    }
    return !is_quoted ? at : *at == '"' ? at + 1 : NULL;
}

/* The lowest bit that is set is right; a borrow may set others above it. */
static inline uint64_t bytes_below(uint64_t word, uint8_t limit)
{
    return (word - limit * EACH_BYTE) & ~word & 0x80 * EACH_BYTE;
}

/* The first `stop` or control character. */
static inline const char *skip_printable(const char *at, char stop)
{
    for (;; at += 8) {
        uint64_t word = load_word(at);
        uint64_t stops = bytes_below(word, ' ') | bytes_below(word ^ 0x7f * EACH_BYTE, 1) |
                         bytes_below(word ^ (uint8_t)stop * EACH_BYTE, 1);
        if (stops)
            return at + lowest_bit(stops) / 8;
    }
}

static inline const char *skip_text(const char *at, char separator)
{
    if (*at == '#' || *at == '%' || *at == '{')
        return NULL;
    if (*at != '"')
        return skip_printable(at, separator);
    for (; *at == '"'; at++) {
        at = skip_printable(at + 1, '"');
        if (*at != '"')
            return NULL;
    }
    return at;
}

static inline const char *skip_blanks(const char *at, const struct row_rules *rules)
{
    while (*at == ' ' || *at == rules->other_blank)
        at++;
    return at;
}

static size_t put_in_order(const struct chosen_columns *chosen, const uint64_t *cells,
                           uint64_t last_cell, uint64_t *numbers)
{
    size_t count = 0;
    for (unsigned i = 0; i < chosen->count; i++)
        for (uint64_t cell = chosen->ranges[i].low;
             cell <= smaller(chosen->ranges[i].high, last_cell); cell++)
            numbers[count++] = cells[cell];
    return count;
}

static inline bool is_chosen(const struct row_rules *rules, uint64_t cell)
{
    return cell < MAX_QUICK_CELLS ? rules->chosen_bits >> cell & 1
                                  : columns_have(&rules->shape->chosen, cell);
}

/* Returns the next cell, or the line end with *is_last set, or NULL. */
static inline const char *skip_gap(const char *gap, const struct row_rules *rules, bool *is_last)
{
    if (*gap == rules->separator && gap[1] > ' ')
        return gap + 1;
    const char *at = skip_blanks(gap, rules);
    if (is_break(*at)) {
        *is_last = true;
        return at;
    }
    if (rules->separator == ' ')
        return at == gap ? NULL : at;
    return *at == rules->separator ? skip_blanks(at + 1, rules) : NULL;
}

/* Returns the row's line end, or NULL if the lexer must judge it. */
static inline const char *read_quickly(const char *at, const struct row_rules *rules,
                                       uint64_t *restrict cells, uint64_t *restrict numbers,
                                       size_t *count)
{
    const struct chosen_columns *chosen = &rules->shape->chosen;
    uint64_t ncells = 0;
    size_t nchosen = 0;
    bool has_float = false;
    bool is_padded = false;
    at = skip_blanks(at, rules);
    for (bool is_last = false; !is_last; ncells++) {
        bool is_read = is_chosen(rules, ncells);
        if (*at == rules->separator || is_break(*at)) {
            is_padded |= is_read;
        } else if (ncells >= rules->max_ncells || (is_padded && is_read)) {
            return NULL;
        } else if (is_read) {
            uint64_t number = 0;
            at = take_number(at, rules->takes_floats, &number, &has_float);
            *(chosen->reorders ? &cells[ncells] : &numbers[nchosen]) = number;
            nchosen++;
        } else {
            at = skip_text(at, rules->separator);
        }
        if (!at || !(at = skip_gap(at, rules, &is_last)))
            return NULL;
    }
    if (nchosen == 0 || ncells < chosen->least_ncells || (is_padded && chosen->reorders) ||
        (has_float && rules->floats_need_header && ncells != rules->shape->ncells))
        return NULL;
    *count = chosen->reorders ? put_in_order(chosen, cells, ncells - 1, numbers) : nchosen;
    return at;
}

static bool lex(struct lexer *lexer, const char *at, const char *end, struct strip *strip,
                size_t capacity)
{
    uint64_t first_line = lexer->line;
    grundy_error ignored;
    struct token token;
    while (at < end) {
        enum token_kind kind = lexer_next(lexer, &at, end, &token, &ignored);
        if (kind == TOKEN_ERROR || (kind == TOKEN_LARGE && !lexer->fold.modulus.value) ||
            (kind == TOKEN_NUMBER &&
             (token.negative || token.after_dots || strip->count == capacity)))
            return false;
        if (kind == TOKEN_NUMBER)
            strip->numbers[strip->count++] = token.number;
        if (kind == TOKEN_LINE_END)
            strip->line_ends[strip->nlines++] = (uint32_t)strip->count;
    }
    strip->nbreaks += lexer->line - first_line;
    return lexer_expects_number(lexer);
}

/* Without the cells before it, a part of a row cannot be held against the header. */
static bool lex_part(struct lexer *lexer, struct rows_text text, struct strip *strip,
                     size_t capacity)
{
    uint64_t ncells = lexer->shape.ncells;
    lexer->shape.ncells = 0;
    lexer->row.cell = lexer->row.has_number = !text.starts_line;
    bool read = lex(lexer, text.bytes, text.end, strip, capacity);
    lexer->shape.ncells = ncells;
    return read;
}

static const char *after_break(const char *at)
{
    return at + 1 + (at[0] == '\r' && at[1] == '\n');
}

static uint64_t most_quick_cells(const struct row_shape *shape)
{
    return smaller(shape->chosen.count && shape->ncells ? shape->ncells : UINT64_MAX,
                   shape->chosen.reorders ? MAX_QUICK_CELLS : UINT64_MAX);
}

static struct row_rules rules_of(const struct lexer *lexer)
{
    char separator = lexer_gap(lexer);
    uint64_t chosen_bits = 0;
    for (unsigned cell = 0; cell < MAX_QUICK_CELLS; cell++)
        chosen_bits |= (uint64_t)columns_have(&lexer->shape.chosen, cell) << cell;
    return (struct row_rules){.shape = &lexer->shape,
                              .chosen_bits = chosen_bits,
                              .max_ncells = most_quick_cells(&lexer->shape),
                              .separator = separator,
                              .other_blank = separator == '\t' || lexer->shape.ntabs ? ' ' : '\t',
                              .takes_floats = !lexer->syntax.as_scanf,
                              .floats_need_header = lexer_floats_need_header(lexer)};
}

static bool may_read_quickly(const struct row_shape *shape, size_t room)
{
    return !shape->has_wide_commas &&
           (!shape->chosen.reorders || room >= (size_t)MAX_COLUMN_RANGES * MAX_QUICK_CELLS);
}

bool rows_read(struct lexer *lexer, struct rows_text text, const struct fold *fold,
               struct strip *strip)
{
    size_t capacity = rows_capacity((size_t)(text.end - text.bytes));
    lexer_restart(lexer, 1);
    lexer->fold = *fold;
    if (!text.starts_line || !text.ends_line)
        return lex_part(lexer, text, strip, capacity);
    const struct row_rules rules = rules_of(lexer);
    uint64_t cells[MAX_QUICK_CELLS] = {0}; /* of a row whose chosen columns change their order */
    for (const char *at = text.bytes; at < text.end;) {
        size_t count = 0;
        const char *end =
            may_read_quickly(&lexer->shape, capacity - strip->count)
                ? read_quickly(at, &rules, cells, strip->numbers + strip->count, &count)
                : NULL;
        if (end) {
            strip->count += count;
            strip->line_ends[strip->nlines++] = (uint32_t)strip->count;
            strip->nbreaks++;
        } else {
            for (end = at; !is_break(*end);)
                end++;
            lexer->after_return = false;
            if (!lex(lexer, at, after_break(end), strip, capacity))
                return false;
        }
        at = after_break(end);
    }
    return true;
}
