/* Makes the nodes of expressions. */
#include "language/compiler/parser.h"

void complain_of_depth(struct parser *parser, const char *at)
{
    complain(parser, at, "an expression can be %d deep; split it with let", MAX_EXPRESSION_DEPTH);
}

struct expression *node(struct parser *parser, const char *at, enum operation operation,
                        const struct expression *left, const struct expression *right)
{
    struct expression made = {operation, .left = left, .right = right,
                              .place = place_of(parser, at), .has_list = operation == OP_LIST};
    /* Clauses and items have limits of their own. */
    const bool is_body = !operations[operation].result && operation != OP_PAIR;
    for (int i = 0; i < 2; i++) {
        const struct expression *child = i ? right : left;
        made.locals |= child ? child->locals : 0;
        made.has_list |= child && child->has_list;
        made.depth = child ? (unsigned)larger(made.depth, child->depth + !is_body) : made.depth;
    }
    if (made.depth > MAX_EXPRESSION_DEPTH)
        complain_of_depth(parser, at);
    struct expression *expression = new_node(parser, sizeof made);
    *expression = made;
    return expression;
}

struct expression *number_node(struct parser *parser, int64_t number)
{
    struct expression *expression = node(parser, parser->symbol.start, OP_NUMBER, NULL, NULL);
    expression->number = number;
    return expression;
}

struct expression *as_number(struct parser *parser, struct expression *expression)
{
    if (is_array(expression) && !parser->failed)
        complain(parser, parser->line_start + expression->place.column - 1,
                 "this is an array, where a number is needed; pick one of its numbers, like h[1]");
    return expression;
}

struct expression *as_array(struct parser *parser, struct expression *expression)
{
    if (!is_array(expression) && !parser->failed)
        complain(parser, parser->line_start + expression->place.column - 1,
                 "this is a number, where an array is needed; make it one, like [x]");
    return expression;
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

struct expression *table_node(struct parser *parser, const char *at, size_t count, int64_t **items)
{
    struct expression *table = node(parser, at, OP_TABLE, NULL, NULL);
    table->items = *items = new_block(parser, count * sizeof **items);
    table->number = (int64_t)count;
    return table;
}
