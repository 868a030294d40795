/* Precedence climbing, with Python's levels. */
#include "base/strings/decimal.h"
#include "language/compiler/parser.h"

enum form { FUNCTION, PREFIX, INFIX };

/* The operation that the symbol spells in this form, or NULL. */
static const struct operation_row *find(enum form form, struct symbol symbol)
{
    for (const struct operation_row *row = operations; row < operations + NOPERATIONS; row++)
        if (row->spelling &&
            form == (!row->level ? FUNCTION
                     : row->b    ? INFIX
                                 : PREFIX) &&
            symbol_is(symbol, row->spelling))
            return row;
    return NULL;
}

static enum operation operation_of(const struct operation_row *row)
{
    return (enum operation)(row - operations);
}

/* Its digits without leading zeros, and how many zeros its exponent adds. */
struct literal {
    const char *digits;
    size_t ndigits;
    uint64_t nzeros;
};

static struct literal read_literal(struct parser *parser, struct symbol symbol)
{
    const char *at = symbol.start;
    while (at < symbol.end && *at == '0')
        at++;
    struct literal literal = {at, 0, 0};
    for (; at < symbol.end && is_digit(*at); at++)
        literal.ndigits++;
    if (at + 1 < symbol.end && (*at | 0x20) == 'e')
        for (at += at[1] == '+' ? 2 : 1; at < symbol.end && is_digit(*at); at++)
            literal.nzeros = smaller(10 * literal.nzeros + (uint64_t)(*at - '0'), UINT32_MAX);
    if (at < symbol.end)
        complain(parser, symbol.start,
                 "this is no whole number; write it like 150000 or 15e4, and a product like 2 * n");
    literal.nzeros = literal.ndigits ? literal.nzeros : 0;
    return literal;
}

static bool literal_fits(struct literal literal, int64_t *number)
{
    *number = 0;
    for (size_t i = 0; i < literal.ndigits + literal.nzeros; i++)
        if (__builtin_mul_overflow(*number, 10, number) ||
            __builtin_add_overflow(*number, i < literal.ndigits ? literal.digits[i] - '0' : 0,
                                   number))
            return false;
    return true;
}

static struct expression *parse_level(struct parser *parser, unsigned level);

static struct expression *parse_literal(struct parser *parser)
{
    struct expression *expression = number_node(parser, 0);
    struct symbol symbol = take_symbol(parser);
    if (!literal_fits(read_literal(parser, symbol), &expression->number))
        complain(parser, symbol.start,
                 "this number is 2^63 or more; only an end of a range, as one literal, can be that "
                 "large");
    if (parser->is_limit && symbol_is(parser->symbol, "^") &&
        (expression->number == 2 || expression->number == 10))
        complain(parser, parser->symbol.start, "^ is XOR; for a power, write 1e9 or 1 << 30");
    return expression;
}

/* An argument of min or max may be an array. */
static struct expression *parse_extreme(struct parser *parser, enum operation operation)
{
    const char *at = parser->symbol.start;
    struct expression *argument = parse_any(parser);
    if ((operation != OP_MIN && operation != OP_MAX) || !is_array(argument))
        return as_number(parser, argument);
    return node(parser, at, operation == OP_MIN ? OP_LEAST : OP_GREATEST, argument, NULL);
}

static bool is_local_in(const struct expression *expression, unsigned slot)
{
    return expression->operation == OP_LOCAL && expression->slot == slot;
}

/* sum([c == x for c in w]) needs no list, if x is a plain number or name. Else NULL. */
static struct expression *as_tally(struct parser *parser, const char *at,
                                   const struct expression *list)
{
    const struct expression *loop = list->left;
    if (parser->failed || list->operation != OP_LIST || loop->operation != OP_EACH ||
        loop->right->operation != OP_APPEND || loop->right->left->operation != OP_EQUAL)
        return NULL;
    const struct expression *test = loop->right->left;
    const bool is_first = is_local_in(test->left, loop->slot);
    const struct expression *sought = is_first ? test->right : test->left;
    return is_first != is_local_in(test->right, loop->slot) && !sought->left
               ? node(parser, at, OP_TALLY, loop->left, sought)
               : NULL;
}

static struct expression *parse_call(struct parser *parser, enum operation operation)
{
    const char *at = take_symbol(parser).start;
    struct expression *call = NULL;
    expect(parser, "(", "( after a function");
    if (operation == OP_PARENTS) {
        const struct expression *from = parse_array(parser);
        expect(parser, ",", "a comma, as in: parents(u, v, root)");
        const struct expression *to = parse_array(parser);
        expect(parser, ",", "a comma, as in: parents(u, v, root)");
        call =
            node(parser, at, operation, from, node(parser, at, OP_PAIR, to, parse_number(parser)));
    } else if (operations[operation].b) {
        call = parse_extreme(parser, operation);
        if (call->operation != OP_LEAST && call->operation != OP_GREATEST &&
            !symbol_is(parser->symbol, ","))
            complain_of_symbol(parser, "a comma and a second number");
        while (accept(parser, ","))
            call = node(parser, at, operation, call, parse_extreme(parser, operation));
    } else {
        const struct operation_row *row = &operations[operation];
        struct expression *argument = (row->a == TYPE_ARRAY ? parse_any : parse_number)(parser);
        if (row->a == TYPE_ARRAY && !is_array(argument))
            complain(parser, at, "%s takes an array, like %s(h)", row->spelling, row->spelling);
        call = operation == OP_SUM ? as_tally(parser, at, argument) : NULL;
        call = call ? call : node(parser, at, operation, argument, NULL);
    }
    expect(parser, ")", "the function's closing )");
    return call;
}

const struct clause *parse_clauses(struct parser *parser)
{
    const struct clause *first = NULL;
    const struct clause **link = &first;
    for (unsigned count = 0; symbol_is(parser->symbol, "for") || symbol_is(parser->symbol, "if");
         count++) {
        struct clause *clause = new_node(parser, sizeof *clause);
        *link = clause;
        link = &clause->next;
        if (count == MAX_BLOCK_DEPTH)
            complain(parser, parser->symbol.start, "%s can have %d of for and if together",
                     parser->nesting ? "an array" : "a move", MAX_BLOCK_DEPTH);
        if (symbol_is(take_symbol(parser), "if")) {
            clause->condition = parse_number(parser);
            continue;
        }
        struct symbol name = take_name(parser);
        expect(parser, "in", "in, as in: for i in 1..x");
        parse_sweep(parser, &clause->sweep);
        clause->sweep.slot = define_local(parser, name);
    }
    return first;
}

/* The item uses the loops' variables, so the clauses are read first. */
struct expression *parse_comprehension(struct parser *parser, const char *at,
                                       struct expression *(*parse_item)(struct parser *))
{
    const struct symbol item = parser->symbol;
    const struct symbol loop = look_for(parser, (const char *[]){"for", ",", NULL});
    if (!symbol_is(loop, "for"))
        return NULL;
    const unsigned nlocals = parser->nlocals;
    scan_from(parser, loop.start);
    const struct clause *clauses = parse_clauses(parser);
    const char *end = parser->symbol.start;
    scan_from(parser, item.start);
    const struct expression *items = parse_item(parser);
    if (parser->symbol.start != loop.start)
        complain_of_symbol(parser, "for");
    scan_from(parser, end);
    parser->nlocals = nlocals;
    struct expression *body =
        chain_items(parser, is_array(items) ? OP_APPEND_ARRAY : OP_APPEND, items);
    return node(parser, at, OP_LIST, wrap_in_clauses(parser, clauses, body), NULL);
}

static bool is_plain_number(const struct expression *item)
{
    return item->operation == OP_NUMBER ||
           (item->operation == OP_NEGATE && item->left->operation == OP_NUMBER);
}

static struct expression *parse_items(struct parser *parser, const char *at)
{
    const struct expression *first = NULL;
    size_t count = 0;
    bool is_table = true;
    for (const struct expression **link = &first;
         !symbol_is(parser->symbol, "]") && (count == 0 || accept(parser, ",")); count++) {
        struct expression *item = parse_number(parser);
        is_table &= is_plain_number(item);
        *link = item;
        link = &item->next;
    }
    if (!is_table && count > MAX_MOVE_NUMBERS)
        complain(parser, at,
                 "an array can list %d items that are not plain numbers; join two with +",
                 MAX_MOVE_NUMBERS);
    if (!is_table)
        return node(parser, at, OP_LIST, chain_items(parser, OP_APPEND, first), NULL);
    int64_t *items = NULL;
    struct expression *table = table_node(parser, at, count, &items);
    for (const struct expression *item = first; item && !parser->failed; item = item->next)
        *items++ = item->left ? -item->left->number : item->number;
    return table;
}

static struct expression *parse_list(struct parser *parser)
{
    const char *at = take_symbol(parser).start;
    struct expression *list = parse_comprehension(parser, at, parse_number);
    list = list ? list : parse_items(parser, at);
    expect(parser, "]",
           symbol_is(parser->symbol, "..")
               ? "a closing ]; a range becomes an array by [i for i in 1..n]"
               : "a comma, or a closing ]");
    return list;
}

static struct expression *parse_word(struct parser *parser)
{
    const char *at = parser->symbol.start;
    const struct text word = parse_plain_text(parser);
    int64_t *items = NULL;
    struct expression *table = table_node(parser, at, word.nbytes, &items);
    for (size_t i = 0; items && i < word.nbytes; i++)
        items[i] = (unsigned char)word.bytes[i];
    return table;
}

/* A function whose name is not reserved may also be a variable. */
static bool is_called(struct parser *parser)
{
    const struct symbol name = take_symbol(parser);
    const bool is_call = is_reserved(name) || symbol_is(parser->symbol, "(");
    parser->symbol = name;
    return is_call;
}

static struct expression *parse_atom(struct parser *parser)
{
    struct symbol symbol = parser->symbol;
    const struct operation_row *function = find(FUNCTION, symbol);
    if (function && is_called(parser))
        return parse_call(parser, operation_of(function));
    if (symbol.kind == SYMBOL_NUMBER)
        return parse_literal(parser);
    if (symbol_is(symbol, "[") || symbol_is(symbol, "\""))
        return (*symbol.start == '[' ? parse_list : parse_word)(parser);
    if (accept(parser, "(")) {
        struct expression *inner = parse_any(parser);
        expect(parser, ")",
               symbol_is(parser->symbol, "for") ? "a closing ); an array has [ ] around it"
                                                : "a closing )");
        return inner;
    }
    struct expression *expression = number_node(parser, 0);
    if (symbol.kind == SYMBOL_NAME)
        resolve(parser, take_symbol(parser), expression);
    else if (symbol.kind == SYMBOL_CHARACTER)
        expression->number = (unsigned char)take_symbol(parser).start[1];
    else
        complain_of_symbol(parser, "a number or a name");
    return expression;
}

static struct expression *parse_operand(struct parser *parser, unsigned level)
{
    const char *at = parser->symbol.start;
    const struct operation_row *prefix = find(PREFIX, parser->symbol);
    if (prefix && prefix->level >= level) {
        take_symbol(parser);
        return node(parser, at, operation_of(prefix),
                    as_number(parser, parse_level(parser, prefix->level)), NULL);
    }
    struct expression *atom = parse_atom(parser);
    while (accept(parser, "[")) {
        if (!is_array(atom))
            complain(parser, at, "this is a number, and has no items; remove the [ ]");
        const struct expression *first = parse_number(parser);
        atom = accept(parser, "..") ? node(parser, at, OP_PART, atom,
                                           node(parser, at, OP_PAIR, first, parse_number(parser)))
                                    : node(parser, at, OP_ITEM, atom, first);
        expect(parser, "]", symbol_is(parser->symbol, ":") ? "a part like a[i..j]" : "a closing ]");
    }
    return atom;
}

static struct expression *combine(struct parser *parser, const char *at, enum operation operation,
                                  struct expression *left, struct expression *right)
{
    if (!is_array(left) || !is_array(right) ||
        (operation != OP_ADD && operation != OP_EQUAL && operation != OP_UNEQUAL)) {
        as_number(parser, left);
        return node(parser, at, operation, left, as_number(parser, right));
    }
    struct expression *both =
        node(parser, at, operation == OP_ADD ? OP_JOIN : OP_SAME, left, right);
    return operation == OP_UNEQUAL ? node(parser, at, OP_NOT, both, NULL) : both;
}

static struct expression *parse_level(struct parser *parser, unsigned level)
{
    if (++parser->nesting > MAX_EXPRESSION_DEPTH)
        complain_of_depth(parser, parser->symbol.start);
    struct expression *left = parse_operand(parser, level);
    bool has_compared = false;
    for (const struct operation_row *infix = NULL;
         (infix = find(INFIX, parser->symbol)) && infix->level >= level;) {
        const char *at = take_symbol(parser).start;
        if (has_compared && infix->level == LEVEL_COMPARISON)
            complain(parser, at, "comparisons cannot be chained; write a < b and b < c");
        has_compared = infix->level == LEVEL_COMPARISON;
        left =
            combine(parser, at, operation_of(infix), left, parse_level(parser, infix->level + 1));
    }
    parser->nesting--;
    return left;
}

struct expression *parse_any(struct parser *parser)
{
    struct expression *expression = parse_level(parser, LEVEL_OR);
    if (parser->nesting == 0 && !parser->move)
        expression->code = compile_expression(parser, expression);
    return expression;
}

struct expression *parse_number(struct parser *parser)
{
    return as_number(parser, parse_any(parser));
}

struct expression *parse_array(struct parser *parser)
{
    return as_array(parser, parse_any(parser));
}

struct expression *parse_limit_number(struct parser *parser)
{
    parser->is_limit = true;
    struct expression *expression = parse_number(parser);
    parser->is_limit = false;
    return expression;
}

static struct limit parse_limit(struct parser *parser)
{
    struct symbol symbol = parser->symbol;
    struct literal literal = {0};
    if (symbol.kind == SYMBOL_NUMBER)
        literal = read_literal(parser, take_symbol(parser));
    if (literal_fits(literal, &(int64_t){0}) || find(INFIX, parser->symbol)) {
        scan_from(parser, symbol.start);
        return (struct limit){.expression = parse_limit_number(parser)};
    }
    size_t ndigits = literal.ndigits + literal.nzeros;
    if ((parser->nliteral_digits += ndigits) > MAX_LITERAL_DIGITS)
        complain(parser, symbol.start, "a file's limits can have 10^7 digits in all");
    char *digits = parser->failed ? NULL : new_block(parser, ndigits);
    if (digits && literal.digits)
        memcpy(memset(digits, '0', ndigits), literal.digits, literal.ndigits);
    return (struct limit){.literal = {INT64_MAX, digits, ndigits}};
}

struct limits parse_limits(struct parser *parser)
{
    struct limits limits = {.low = parse_limit(parser)};
    expect(parser, "..", "a range, like 1..100");
    limits.high = parse_limit(parser);
    return limits;
}

void parse_sweep(struct parser *parser, struct sweep *sweep)
{
    struct expression *first = parse_any(parser);
    sweep->first = first;
    if (is_array(first) && !symbol_is(parser->symbol, ".."))
        return;
    as_number(parser, first);
    expect(parser, "..", "a range like 1..n, or an array");
    sweep->last = parse_number(parser);
}

struct expression *parse_steering(struct parser *parser,
                                  struct expression *(*parse)(struct parser *))
{
    parser->steers = true;
    struct expression *expression = parse(parser);
    parser->steers = false;
    return expression;
}
