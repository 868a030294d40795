/* `sub:2,5..7`, `sub:squares` and `sub:@FILE`. */
#include <inttypes.h>

#include "games/subtraction/subtraction.h"
#include "rules/parsers.h"
#include "rules/rule_file.h"

static bool parse_list(const char *list, struct amounts *amounts, grundy_error *error)
{
    const char *at = list;
    do {
        struct range range;
        at += strspn(at, " ");
        const char *item = at;
        if (!decimal_take_range(&at, &range) || (at += strspn(at, " "), *at && *at != ','))
            return fail(
                error, GRUNDY_BAD_ARGUMENT,
                "sub: cannot read an amount in '%.40s'; write numbers below 2^64 and rising "
                "ranges, like sub:1..3,7, or @FILE, squares, primes or fibonacci",
                item);
        if (!amounts_add(amounts, range, error))
            return false;
    } while (*at++ && *at);
    return true;
}

/* As in `2 7` above `3 4`, or `2` above `3 4` and more lines. */
static bool may_begin_with_counts(const struct head *head, uint64_t namounts)
{
    struct cells first = cells_of(head_text(head->rows));
    uint64_t ncells = cells_count_filled(first);
    uint64_t value = 0;
    if (head->nrows < 2 || ncells > 3 || head->table.has_labels)
        return false;
    for (struct cell cell; cells_next(&first, &cell);)
        if (cell_value(cell, &value) &&
            (value == namounts - ncells ||
             (ncells == 1 && value > 1 &&
              value == cells_count_filled(cells_of(head_text(&head->rows[1]))))))
            return true;
    return false;
}

static void note_doubts(const struct cursor *cursor, const struct head *head, bool thousands,
                        uint64_t count, uint64_t first)
{
    if (thousands)
        observer_note(&cursor->observer,
                      "%s: commas are read as separators; remove them if they mark thousands",
                      cursor->reader.source.name);
    if (count > 1 && first == count - 1)
        observer_note(&cursor->observer,
                      "%s: the first number is read as an amount; remove it if it is a count",
                      cursor->reader.source.name);
    else if (may_begin_with_counts(head, count))
        observer_note(&cursor->observer,
                      "%s: the first line is read as amounts; remove it if it holds a count",
                      cursor->reader.source.name);
    if (doubts_column_counts_up(head))
        observer_note(&cursor->observer,
                      "%s: the first column counts up by one, and is read as amounts; remove it if "
                      "it only numbers the lines, as in an OEIS b-file",
                      cursor->reader.source.name);
}

static bool read_amounts(struct stream *numbers, const struct head *head, void *rules,
                         grundy_error *error)
{
    const struct cursor *cursor = numbers->cursor;
    struct token token;
    struct token first = {0};
    struct token previous = {0};
    uint64_t count = 0;
    bool thousands = false;
    while ((count < 2 ? stream_next : stream_take)(numbers, &token, error) &&
           refuse_large(&token, error) && token.kind != TOKEN_END) {
        if (token.kind != TOKEN_NUMBER)
            continue;
        struct range range = {token.after_dots ? previous.number : token.number, token.number};
        if (range.low > range.high || (token.after_dots && previous.after_dots))
            return fail_at(error, token.place, "this is no rising range; write it like 1..3");
        if (!amounts_add(rules, range, error))
            return error_place(error, stream_place(numbers));
        if (count == 1)
            thousands = cursor->lexer.separator == ',' && first.ndigits <= 3 &&
                        token.ndigits == 3 && token.place.line == first.place.line &&
                        token.place.column == first.place.column + first.ndigits + 1;
        first = count++ ? first : token;
        previous = token;
    }
    if (token.kind != TOKEN_END)
        return false;
    note_doubts(cursor, head, thousands, count, first.number);
    return count > 0 || fail_at(error, token.place, "there are no amounts; list them, like 2 5");
}

struct game *open_subtraction(const char *argument, const struct settings *settings,
                              grundy_error *error)
{
    static const struct rule_format format = {.syntax.ranges = true, .read = read_amounts};
    struct amounts amounts = {0};
    const struct amount_family *family = amount_family_named(argument);
    if (family ||
        (*argument == '@' ? rule_file_read(argument + 1, &format, settings, &amounts, error)
                          : parse_list(argument, &amounts, error)))
        return subtraction_open(&amounts, family, settings, error);
    buffer_free(&amounts.ranges);
    return NULL;
}

struct game *open_subtraction_of(const struct range *ranges, size_t count,
                                 const struct settings *settings, grundy_error *error)
{
    struct amounts amounts = {0};
    for (size_t i = 0; i < count; i++) {
        if (ranges[i].low > ranges[i].high)
            fail(error, GRUNDY_BAD_ARGUMENT,
                 "sub: the range %" PRIu64 "..%" PRIu64 " does not rise", ranges[i].low,
                 ranges[i].high);
        else if (amounts_add(&amounts, ranges[i], error))
            continue;
        buffer_free(&amounts.ranges);
        return NULL;
    }
    return subtraction_open(&amounts, NULL, settings, error);
}
