/* `sub:2,5..7`, `sub:squares` and `sub:@FILE`. */
#include <inttypes.h>

#include "catalog/parsers/parsers.h"
#include "catalog/parsers/rule_file.h"
#include "games/subtraction/subtraction.h"
#include "text/head/header.h"
#include "text/lex/thousands.h"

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

/* What the numbers of a file have shown. */
struct amounts_seen {
    uint64_t count, first;
    bool falls; /* somewhere, or repeats */
    struct thousands thousands;
};

/*
 * As in `3` above `2 5 7`, or `2 7` above `3 4`. Numbers that rise, in lines of one shape, are a
 * plain set, though one of them may happen to count the rest.
 */
static bool may_begin_with_count(const struct head *head, const struct amounts_seen *seen)
{
    struct cells first = cells_of(head_text(head->rows));
    uint64_t ncells = cells_count_filled(first);
    uint64_t nbelow = head->nrows > 1 ? cells_count_filled(cells_of(head_text(&head->rows[1]))) : 0;
    bool stands_apart = ncells == 1 && nbelow > 1;
    if (head->table.has_labels || !(seen->falls || stands_apart))
        return false;
    if (seen->first == seen->count - 1 || (stands_apart && seen->first == nbelow))
        return true;
    uint64_t value = 0;
    for (struct cell cell; nbelow > 0 && ncells <= 3 && cells_next(&first, &cell);)
        if (cell_value(cell, &value) && value == seen->count - ncells)
            return true;
    return false;
}

static bool check_one_reading(const struct head *head, const struct amounts_seen *seen,
                              grundy_error *error)
{
    if (seen->thousands.possible && seen->thousands.seen)
        return fail_at(error, head_place(head->rows),
                       "the commas could separate amounts or mark thousands; put a blank after "
                       "those that separate, and remove the others");
    if (first_column_counts_up(head))
        return fail_at(error, head_place(head->rows),
                       "the first column counts up by one, as in an OEIS b-file; remove it if it "
                       "only numbers the lines, and else write all amounts on one line, rising");
    return !may_begin_with_count(head, seen) ||
           fail_at(error, head_place(head->rows),
                   "the first line could begin with an amount or hold a count; remove it if it is "
                   "a count, and else write all amounts on one line, rising");
}

static bool read_amounts(struct stream *numbers, const struct head *head, void *rules,
                         grundy_error *error)
{
    struct token token;
    struct token previous = {0};
    struct amounts_seen seen = {.thousands.possible = true};
    /* Only stream_next gives a number's place and digits. */
    while ((seen.thousands.possible ? stream_next : stream_take)(numbers, &token, error) &&
           refuse_large(&token, error) && token.kind != TOKEN_END) {
        if (token.kind != TOKEN_NUMBER)
            continue;
        struct range range = {token.after_dots ? previous.number : token.number, token.number};
        if (range.low > range.high || (token.after_dots && previous.after_dots))
            return fail_at(error, token.place, "this is no rising range; write it like 1..3");
        if (!amounts_add(rules, range, error))
            return error_place(error, stream_place(numbers));
        if (seen.count++ == 0)
            seen.first = token.number;
        else if (seen.thousands.possible)
            follow_thousands(&seen.thousands, &previous, &token);
        seen.thousands.possible &= !seen.thousands.seen || numbers->lexer->separator == ',';
        seen.falls |= token.number <= previous.number;
        previous = token;
    }
    if (token.kind != TOKEN_END)
        return false;
    return seen.count > 0
               ? check_one_reading(head, &seen, error)
               : fail_at(error, token.place, "there are no amounts; list them, like 2 5");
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
