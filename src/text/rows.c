#include "text/rows.h"

enum { MAX_EXACT_DIGITS = 19, MAX_QUICK_CELLS = 64 };

/* What a quick read needs of the lexer, where the compiler can keep it in registers. */
struct row_rules {
    const struct row_shape *shape;
    char separator, other_blank;
    bool takes_floats, floats_need_header;
};

static inline bool ends_line(char c)
{
    return c == '\n' || c == '\r';
}

/* Appends the digits at `at` to *value, which is right if they total at most MAX_EXACT_DIGITS. */
static inline const char *take_digits(const char *at, uint64_t *value)
{
    const uint64_t ones = 0x0101010101010101;
    for (unsigned nwords = 0; nwords < 3; nwords++, at += 8) {
        uint64_t digits = load_word(at) ^ '0' * ones;
        uint64_t others = ((digits + (0x80 - 10) * ones) | digits) & 0x80 * ones;
        if (others) {
            unsigned count = lowest_bit(others) / 8;
            *value = *value * powers_of_ten[count] + group_value(digits << 1 << (63 - 8 * count));
            return at + count;
        }
        *value = *value * powers_of_ten[8] + group_value(digits);
    }
    return at;
}

/* `at` is a point, after `ndigits` digits. */
static inline const char *take_float(const char *at, size_t ndigits, uint64_t *value)
{
    struct written_float written = {.mantissa = *value, .ndigits = ndigits};
    const char *places = at + 1;
    at = take_digits(places, &written.mantissa);
    written.nplaces = written.scale = (uint64_t)(at - places);
    if (at == places || ndigits + written.nplaces > MAX_EXACT_DIGITS)
        return NULL;
    if ((*at | 0x20) == 'e' && at[1] == '+' && is_digit(at[2]) && is_digit(at[3])) {
        written.has_exponent = true;
        written.exponent = (uint64_t)(10 * (at[2] - '0') + at[3] - '0');
        at += 4;
    }
    return float_read(&written, value) == FLOAT_WHOLE ? at : NULL;
}

static inline const char *take_number(const char *at, bool takes_floats, uint64_t *value,
                                      bool *has_float)
{
    bool is_quoted = *at == '"';
    at += is_quoted;
    const char *digits = at + (*at == '+');
    *value = 0;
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

static inline bool is_printable(char c)
{
    return (unsigned char)c >= ' ' && c != 0x7f;
}

static inline const char *skip_text(const char *at, char separator)
{
    if (*at == '#' || *at == '%' || *at == '{')
        return NULL;
    if (*at != '"') {
        while (is_printable(*at) && *at != separator)
            at++;
        return at;
    }
    while (*at == '"') {
        for (at++; *at != '"'; at++)
            if (!is_printable(*at))
                return NULL;
        at++;
    }
    return at;
}

static inline const char *skip_blanks(const char *at, const struct row_rules *rules)
{
    while (*at == ' ' || *at == rules->other_blank)
        at++;
    return at;
}

static size_t put_in_order(const struct picks *picks, const uint64_t *cells, uint64_t last_cell,
                           uint64_t *numbers)
{
    size_t count = 0;
    for (unsigned i = 0; i < picks->count; i++)
        for (uint64_t cell = picks->ranges[i].low;
             cell <= smaller(picks->ranges[i].high, last_cell); cell++)
            numbers[count++] = cells[cell];
    return count;
}

static inline uint64_t most_quick_cells(const struct row_shape *shape)
{
    return smaller(shape->picks.count && shape->ncells ? shape->ncells : UINT64_MAX,
                   shape->picks.reorders ? MAX_QUICK_CELLS : UINT64_MAX);
}

/* Returns the row's line end, or NULL if the lexer must judge it. */
static inline const char *read_quickly(const char *at, const struct row_rules *rules,
                                       uint64_t *restrict numbers, size_t *count)
{
    const struct picks *picks = &rules->shape->picks;
    const uint64_t max_ncells = most_quick_cells(rules->shape);
    uint64_t cells[MAX_QUICK_CELLS];
    uint64_t cell = 0;
    size_t npicked = 0;
    bool has_float = false;
    bool is_padded = false;
    for (at = skip_blanks(at, rules);; cell++) {
        if (*at == rules->separator || ends_line(*at))
            is_padded |= picks_have(picks, cell);
        else if (cell >= max_ncells || (is_padded && picks_have(picks, cell)))
            return NULL;
        else if (!picks_have(picks, cell))
            at = skip_text(at, rules->separator);
        else
            at = take_number(at, rules->takes_floats,
                             picks->reorders ? (npicked++, &cells[cell]) : &numbers[npicked++],
                             &has_float);
        if (!at)
            return NULL;
        const char *gap = at;
        at = skip_blanks(at, rules);
        if (ends_line(*at))
            break;
        if (rules->separator == ' ' ? at == gap : *at != rules->separator)
            return NULL;
        at = skip_blanks(at + (rules->separator != ' '), rules);
    }
    if (npicked == 0 || cell + 1 < picks->least_ncells || (is_padded && picks->reorders) ||
        (has_float && rules->floats_need_header && cell + 1 != rules->shape->ncells))
        return NULL;
    *count = picks->reorders ? put_in_order(picks, cells, cell, numbers) : npicked;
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

static struct row_rules rules_of(const struct lexer *lexer)
{
    char separator = lexer_gap(lexer);
    return (struct row_rules){.shape = &lexer->shape,
                              .separator = separator,
                              .other_blank = separator == '\t' || lexer->shape.ntabs ? ' ' : '\t',
                              .takes_floats = !lexer->syntax.as_scanf,
                              .floats_need_header = separator == ',' && !lexer->shape.is_fixed};
}

static bool may_read_quickly(const struct row_shape *shape, size_t room)
{
    return !shape->has_wide_commas &&
           (!shape->picks.reorders || room >= (size_t)MAX_PICKS * MAX_QUICK_CELLS);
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
    for (const char *at = text.bytes; at < text.end;) {
        size_t count = 0;
        const char *end = may_read_quickly(&lexer->shape, capacity - strip->count)
                              ? read_quickly(at, &rules, strip->numbers + strip->count, &count)
                              : NULL;
        if (end) {
            strip->count += count;
            strip->line_ends[strip->nlines++] = (uint32_t)strip->count;
            strip->nbreaks++;
        } else {
            for (end = at; !ends_line(*end);)
                end++;
            lexer->after_return = false;
            if (!lex(lexer, at, after_break(end), strip, capacity))
                return false;
        }
        at = after_break(end);
    }
    return true;
}
