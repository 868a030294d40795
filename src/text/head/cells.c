#include "text/head/cells.h"

#include <string.h>
#include <strings.h>

#include "base/strings/decimal.h"
#include "text/lex/characters.h"

static const char wide_comma[] = "\xef\xbc\x8c";

bool text_starts_word(struct text text)
{
    uint32_t c = text.nbytes ? character_at(text.bytes, text.nbytes).code : 0;
    return (c >= 0x80 && !is_wide_digit(c) && c != MINUS_SIGN && c != BYTE_ORDER_MARK) ||
           ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}

struct text text_after_marks(struct text text)
{
    while (text.nbytes > 0 && *text.bytes && strchr(":~_@", *text.bytes))
        text = text_from(text, 1);
    return text;
}

static size_t blank_nbytes(struct text text, char separator)
{
    struct character first = character_at(text.bytes, text.nbytes);
    bool is_blank = first.code == ' ' || first.code == '\v' || first.code == '\f' ||
                    (first.code == '\t' && separator != '\t') || is_wide_space(first.code);
    return is_blank ? first.nbytes : 0;
}

struct text text_after_blanks(struct text text, char separator)
{
    for (size_t nbytes = 0; (nbytes = blank_nbytes(text, separator));)
        text = text_from(text, nbytes);
    return text;
}

/* How many bytes of the text's start are in quotes, these included. */
static size_t quoted_nbytes(struct text text)
{
    size_t i = 0;
    while (i < text.nbytes && text.bytes[i] == '"') {
        const char *closing = memchr(text.bytes + i + 1, '"', text.nbytes - i - 1);
        i = closing ? (size_t)(closing - text.bytes) + 1 : text.nbytes;
    }
    return i;
}

static struct text trimmed(struct text text)
{
    text = text_after_blanks(text, ' ');
    while (text.nbytes > 0 && blank_nbytes(text_from(text, text.nbytes - 1), ' '))
        text.nbytes--;
    return text;
}

static size_t separator_nbytes(struct text text, char separator)
{
    if (separator == WIDE_SEPARATOR)
        return text_starts_with(text, wide_comma) ? strlen(wide_comma) : 0;
    return separator == ' ' ? blank_nbytes(text, ' ') : *text.bytes == separator;
}

bool cells_next(struct cells *cells, struct cell *cell)
{
    if (!cells->rest.bytes)
        return false;
    struct text rest = text_after_blanks(cells->rest, cells->separator);
    if (cells->separator == ' ' && (rest.nbytes == 0 || text_starts_with(rest, "# ")))
        return false;
    rest = text_from(rest, text_starts_with(rest, "=\""));
    size_t nquoted = quoted_nbytes(rest);
    size_t end = nquoted;
    size_t gap = 0;
    while (end < rest.nbytes && !(gap = separator_nbytes(text_from(rest, end), cells->separator)))
        end++;
    struct text text =
        nquoted >= 2 ? (struct text){rest.bytes + 1, nquoted - 2} : (struct text){rest.bytes, end};
    *cell = (struct cell){trimmed(text), nquoted > 0};
    cells->rest = gap ? text_from(rest, end + gap) : (struct text){0};
    return true;
}

struct cell cells_at(struct cells cells, uint64_t index)
{
    for (struct cell cell; cells_next(&cells, &cell);)
        if (index-- == 0)
            return cell;
    return (struct cell){{"", 0}, false};
}

uint64_t cells_count(struct cells cells)
{
    uint64_t count = 0;
    for (struct cell cell; cells_next(&cells, &cell);)
        count++;
    return count;
}

uint64_t cells_count_nonempty(struct cells cells)
{
    uint64_t count = 0;
    for (struct cell cell; cells_next(&cells, &cell);)
        count += cell.text.nbytes > 0;
    return count;
}

uint64_t cells_count_filled(struct cells cells)
{
    uint64_t count = 0;
    struct cell cell;
    for (uint64_t i = 1; cells_next(&cells, &cell); i++)
        count = cell.text.nbytes ? i : count;
    return count;
}

size_t separators_in(struct text line, char separators[MAX_SEPARATORS])
{
    static const char kinds[MAX_SEPARATORS] = {'\t', ';', ','};
    bool seen[MAX_SEPARATORS] = {false};
    bool seen_wide = false;
    bool tabs_are_blanks = false;
    char before = ' ';
    for (size_t i = 0; i < line.nbytes; before = line.bytes[i++]) {
        char c = line.bytes[i];
        if (c == '"' && (before == ' ' || memchr(kinds, before, MAX_SEPARATORS)))
            i += quoted_nbytes(text_from(line, i)) - 1;
        if (i > 0 && before == ' ' && text_starts_with(text_from(line, i), "# ") && !seen[0] &&
            !seen[1] && !seen[2])
            break;
        seen_wide |= text_starts_with(text_from(line, i), wide_comma);
        tabs_are_blanks |= c == '\t' && (before == ',' || before == ';');
        for (size_t kind = 0; kind < MAX_SEPARATORS; kind++)
            seen[kind] |= c == kinds[kind];
    }
    size_t count = 0;
    for (size_t i = 0; i < MAX_SEPARATORS; i++) {
        size_t kind = (i + tabs_are_blanks) % MAX_SEPARATORS;
        if (seen[kind])
            separators[count++] = kinds[kind];
    }
    if (count == 0 && seen_wide)
        separators[count++] = WIDE_SEPARATOR;
    return count;
}

struct cells cells_of(struct text line)
{
    char separators[MAX_SEPARATORS] = {' '};
    separators_in(line, separators);
    return (struct cells){line, separators[0]};
}

bool cell_is_named(struct cell cell, const char *names)
{
    for (size_t length = 0; *names; names += length + (names[length] == '|')) {
        length = strcspn(names, "|");
        if (length == cell.text.nbytes && !strncasecmp(cell.text.bytes, names, length))
            return true;
    }
    return false;
}

bool cell_is_number(struct cell cell)
{
    const struct text text = cell.text;
    size_t i = text_starts_with(text, "+") || text_starts_with(text, "-");
    if (i == text.nbytes || !is_digit(text.bytes[i]))
        return false;
    for (; i < text.nbytes; i++) {
        char c = text.bytes[i];
        bool signs_exponent = (c == '+' || c == '-') && (text.bytes[i - 1] | 0x20) == 'e';
        if (!is_digit(c) && c != '.' && (c | 0x20) != 'e' && !signs_exponent)
            return false;
    }
    return is_digit(text.bytes[i - 1]);
}

bool cell_value(struct cell cell, uint64_t *value)
{
    char digits[2 * DECIMAL_MAX_DIGITS] = "";
    if (cell.text.nbytes >= sizeof digits)
        return false;
    const char *at = memcpy(digits, cell.text.bytes, cell.text.nbytes);
    return decimal_take(&at, value) && (!*at || (*at == '.' && !at[1 + strspn(at + 1, "0")]));
}

bool cell_is_missing(struct cell cell)
{
    return cell_is_named(cell, "NA|NaN|null|None|N/A");
}
