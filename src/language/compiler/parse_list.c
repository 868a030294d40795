/* Arrays as they are written out, and the `for` and `if` that they share with move lines. */
#include "language/compiler/parser.h"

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

struct expression *wrap_in_clauses(struct parser *parser, const struct clause *clause,
                                   struct expression *body)
{
    if (!clause || parser->failed)
        return body;
    const char *at = parser->symbol.start;
    const struct sweep *sweep = &clause->sweep;
    body = wrap_in_clauses(parser, clause->next, body);
    if (clause->condition)
        return node(parser, at, OP_IF, clause->condition, body);
    body = sweep->last ? node(parser, at, OP_FOR,
                              node(parser, at, OP_PAIR, sweep->first, sweep->last), body)
                       : node(parser, at, OP_EACH, sweep->first, body);
    body->slot = sweep->slot;
    body->locals &= ~(UINT32_C(1) << sweep->slot % MAX_LOCALS);
    return body;
}

struct expression *chain_items(struct parser *parser, enum operation operation,
                               const struct expression *items)
{
    const bool goes_on = items && items->next && !parser->failed;
    struct expression *chain = node(parser, parser->symbol.start, operation, items,
                                    goes_on ? chain_items(parser, operation, items->next) : NULL);
    chain->place = items ? items->place : chain->place;
    return chain;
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

static struct expression *table_node(struct parser *parser, const char *at, size_t count,
                                     int64_t **items)
{
    struct expression *table = node(parser, at, OP_TABLE, NULL, NULL);
    table->items = *items = new_block(parser, count * sizeof **items);
    table->number = (int64_t)count;
    return table;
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

struct expression *parse_list(struct parser *parser)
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

struct expression *parse_word(struct parser *parser)
{
    const char *at = parser->symbol.start;
    const struct text word = parse_plain_text(parser);
    int64_t *items = NULL;
    struct expression *table = table_node(parser, at, word.nbytes, &items);
    for (size_t i = 0; items && i < word.nbytes; i++)
        items[i] = word.bytes[i];
    return table;
}
