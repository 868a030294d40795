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
    expect(parser, "->", "->, after one name or a list like (a, b)");
}

static void parse_clauses(struct parser *parser, struct move_line *move)
{
    const struct clause **link = &move->clauses;
    for (unsigned count = 0; parser->symbol.kind != SYMBOL_END; count++) {
        struct clause *clause = new_node(parser, sizeof *clause);
        *link = clause;
        link = &clause->next;
        if (count == MAX_BLOCK_DEPTH)
            complain(parser, parser->symbol.start, "a move can have %d of for and if together",
                     MAX_BLOCK_DEPTH);
        if (accept(parser, "if")) {
            clause->condition = parse_number(parser);
            continue;
        }
        expect(parser, "for", "for, if or the end of the line");
        struct symbol name = take_name(parser);
        expect(parser, "in", "in, as in: for i in 1..x");
        parse_sweep(parser, &clause->sweep);
        clause->sweep.slot = define_local(parser, name);
    }
}

static void parse_results(struct parser *parser, struct move_line *move)
{
    const struct expression **link = &move->results;
    if (accept(parser, "none"))
        return;
    do {
        if (move->width > 1)
            expect(parser, "(", "a component in parentheses, like (a - 1, b), or none");
        for (unsigned i = 0; i < move->width; i++) {
            if (i > 0)
                expect(parser, ",",
                       "a comma: each component has as many counters as the left side");
            if (move->nresults++ == MAX_MOVE_NUMBERS)
                complain(parser, parser->symbol.start, "a move can leave %d counters in all",
                         MAX_MOVE_NUMBERS);
            struct expression *counter = parse_number(parser);
            *link = counter;
            link = &counter->next;
        }
        if (move->width > 1)
            expect(parser, ")", "a ): each component has as many counters as the left side");
    } while (accept(parser, ","));
}

static bool is_at_clauses(const struct parser *parser)
{
    return parser->symbol.kind == SYMBOL_END || symbol_is(parser->symbol, "for") ||
           symbol_is(parser->symbol, "if");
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
    while (!is_at_clauses(parser))
        take_symbol(parser);
    parse_clauses(parser, move);
    move->text = text_since(parser, statement->place);
    scan_from(parser, results);
    parse_results(parser, move);
    if (!is_at_clauses(parser))
        complain_of_symbol(parser, "a comma, for, if or the end of the line");
    scan_from(parser, parser->line_end);
    unsigned *captures = new_block(parser, move->ncaptures * sizeof *captures);
    if (captures)
        move->captures = memcpy(captures, parser->captures, move->ncaptures * sizeof *captures);
    move->code = compile_move(parser, move);
    parser->move = NULL;
    parser->nlocals = 0;
}
