/* `sub:2,5..7`, `sub:squares` and `sub:@FILE`. */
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

static bool read_amounts(struct cursor *cursor, void *rules, grundy_error *error)
{
    struct token token;
    struct token first = {0};
    struct token previous = {0};
    uint64_t count = 0;
    bool thousands = false;
    while (cursor_next_exact(cursor, &token, error) && token.kind != TOKEN_END) {
        if (token.kind != TOKEN_NUMBER)
            continue;
        struct range range = {token.after_dots ? previous.number : token.number, token.number};
        if (range.low > range.high || (token.after_dots && previous.after_dots))
            return fail_at(error, token.place, "this is no rising range; write it like 1..3");
        if (!amounts_add(rules, range, error))
            return error_place(error, token.place);
        if (count == 1)
            thousands = cursor->lexer.separator == ',' && first.ndigits <= 3 &&
                        token.ndigits == 3 && token.place.line == first.place.line &&
                        token.place.column == first.place.column + first.ndigits + 1;
        first = count++ ? first : token;
        previous = token;
    }
    if (token.kind != TOKEN_END)
        return false;
    if (thousands)
        observer_note(&cursor->observer,
                      "%s: commas are read as separators; remove them if they mark thousands",
                      cursor->reader.source.name);
    if (count > 1 && first.number == count - 1)
        observer_note(&cursor->observer,
                      "%s: the first number is read as an amount; remove it if it is a count",
                      cursor->reader.source.name);
    return count > 0 || fail_at(error, token.place, "there are no amounts; list them, like 2 5");
}

struct game *open_subtraction(const char *argument, const struct settings *settings,
                              grundy_error *error)
{
    struct amounts amounts = {0};
    const struct amount_family *family = amount_family_named(argument);
    if (family || (*argument == '@' ? rule_file_read(argument + 1, (struct syntax){.ranges = true},
                                                     settings, read_amounts, &amounts, error)
                                    : parse_list(argument, &amounts, error)))
        return subtraction_open(&amounts, family, settings, error);
    buffer_free(&amounts.ranges);
    return NULL;
}
