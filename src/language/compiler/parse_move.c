/* `move COUNTERS -> COMPONENT, ... for NAME in ... if EXPR` */
#include "language/compiler/parser.h"

static void parse_counters(struct parser *parser, struct move_line *move)
{
    bool is_list = accept(parser, "(");
    do {
        struct symbol name = take_name(parser);
        if (move->width == GRUNDY_MAX_COUNTERS) {
            complain(parser, name.start, "a component can have %d counters", GRUNDY_MAX_COUNTERS);
            return;
        }
        define_local(parser, name);
        move->counters[move->width++] = new_string(parser, name.start, name.end);
    } while (is_list && accept(parser, ","));
    if (is_list)
        expect(parser, ")", "a comma, or a closing )");
    move->is_on_arrays = !is_list && accept(parser, "[");
    if (move->is_on_arrays)
        expect(parser, "]", "], as in s[]: such an array has any length");
    expect(parser, "->", "->, after one name or a list like (a, b)");
}

/* Returns its counters, as a list. */
static struct expression *parse_component(struct parser *parser)
{
    const unsigned width = parser->move->width;
    if (width == 1)
        return (parser->move->is_on_arrays ? parse_array : parse_number)(parser);
    expect(parser, "(", "a component in parentheses, like (a - 1, b), or none");
    struct expression *first = parse_number(parser);
    struct expression *last = first;
    for (unsigned i = 1; i < width; i++) {
        expect(parser, ",", "a comma: each component has as many counters as the left side");
        struct expression *counter = parse_number(parser);
        last->next = counter;
        last = counter;
    }
    expect(parser, ")", "a ): each component has as many counters as the left side");
    return first;
}

/* `(COMPONENT for NAME in ...)` as an array, or else NULL. */
static struct expression *parse_components(struct parser *parser)
{
    const struct symbol start = parser->symbol;
    struct expression *list =
        accept(parser, "(") ? parse_comprehension(parser, start.start, parse_component) : NULL;
    if (list)
        expect(parser, ")", "for, if or a closing )");
    else
        scan_from(parser, start.start);
    return list;
}

/* Adds the results that wait, and then `more`, to the move's list. */
static void add_to_list(struct parser *parser, struct move_line *move,
                        const struct expression *more)
{
    const char *at = parser->symbol.start;
    const struct expression *waiting = move->results;
    move->results = NULL;
    if (waiting)
        add_to_list(
            parser, move,
            node(parser, at, OP_LIST,
                 chain_items(parser, move->is_on_arrays ? OP_APPEND_ARRAY : OP_APPEND, waiting),
                 NULL));
    if (more)
        move->list = move->list ? node(parser, at, OP_JOIN, move->list, more) : more;
}

static void parse_results(struct parser *parser, struct move_line *move)
{
    const struct expression **link = &move->results;
    if (accept(parser, "none"))
        return;
    do {
        if ((move->nresults += move->width) > MAX_MOVE_NUMBERS)
            complain(parser, parser->symbol.start, "a move can leave %d counters in all",
                     MAX_MOVE_NUMBERS);
        const struct expression *components = parse_components(parser);
        move->may_split |= components || move->nresults > move->width;
        *link = components ? NULL : parse_component(parser);
        while (*link && !parser->failed)
            link = &((struct expression *)*link)->next;
        if (components || move->is_on_arrays) {
            add_to_list(parser, move, components);
            link = &move->results;
        }
    } while (accept(parser, ","));
    if (move->list) {
        add_to_list(parser, move, NULL);
        move->nresults = 0;
    }
}

static const char *text_since(struct parser *parser, struct place place)
{
    const char *start = parser->line_start + place.column - 1;
    const char *end = parser->symbol.start;
    while (end > start && (end[-1] == ' ' || end[-1] == '\t'))
        end--;
    return new_string(parser, start, end);
}

/* The results use the loops' variables, so the clauses are read first. */
void parse_move(struct parser *parser, struct statement *statement)
{
    struct move_line *move = parser->move = &statement->move;
    parse_counters(parser, move);
    const char *results = parser->symbol.start;
    const char *clauses = look_for(parser, (const char *[]){"for", "if", NULL}).start;
    scan_from(parser, clauses);
    move->clauses = parse_clauses(parser);
    if (parser->symbol.kind != SYMBOL_END)
        complain_of_symbol(parser, "for, if or the end of the line");
    move->text = text_since(parser, statement->place);
    scan_from(parser, results);
    parse_results(parser, move);
    if (parser->symbol.start != clauses)
        complain_of_symbol(parser, "a comma, for, if or the end of the line");
    scan_from(parser, parser->line_end);
    unsigned *captures = new_block(parser, move->ncaptures * sizeof *captures);
    if (captures)
        move->captures = memcpy(captures, parser->captures, move->ncaptures * sizeof *captures);
    struct expression *option = move->list ? chain_items(parser, OP_OPTION_LIST, move->list)
                                           : chain_items(parser, OP_OPTION, move->results);
    compile_move(parser, move, wrap_in_clauses(parser, move->clauses, option));
    parser->move = NULL;
    parser->nlocals = 0;
}
