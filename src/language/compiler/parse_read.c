/* `read FIELD, ...` and `read COUNT rows: FIELD, ...` */
#include "language/compiler/parser.h"

static void add_letters(struct parser *parser, struct alphabet *alphabet, struct text set,
                        const char *place)
{
    for (size_t i = 0; i < set.nbytes; i++) {
        const char first = set.bytes[i];
        i += i + 2 < set.nbytes && set.bytes[i + 1] == '-' ? 2 : 0;
        if (first == ' ' || first > set.bytes[i])
            complain(parser, place,
                     first == ' ' ? "a word ends at a blank, so it can have none; remove it"
                                  : "a range of characters must rise; for a plain -, put it last");
        for (char letter = first; letter <= set.bytes[i]; letter++)
            alphabet->has[(unsigned char)letter] = true;
    }
    for (unsigned letter = '!'; letter <= '~'; letter++) {
        if (!alphabet->has[letter])
            continue;
        alphabet->letters[alphabet->count++] = (char)letter;
        if (letter == '!' || !alphabet->has[letter - 1])
            alphabet->ranges[alphabet->nranges++].first = (char)letter;
        alphabet->ranges[alphabet->nranges - 1].last = (char)letter;
    }
}

static void parse_alphabet(struct parser *parser, struct field *field)
{
    const char *at = parser->symbol.start;
    const struct text set = parse_plain_text(parser);
    struct alphabet *alphabet = new_node(parser, sizeof *alphabet);
    alphabet->spelling = set.bytes;
    add_letters(parser, alphabet, set, at);
    if (alphabet->count == 0)
        complain(parser, at, "a word needs characters to be made of, as in: of \"a-z\"");
    field->alphabet = alphabet;
    parser->program->has_words = true;
}

/* `[COUNT]`, `[COUNT] of "SET"` or `[LO..HI] of "SET"`, after its first bracket. */
static void parse_length(struct parser *parser, struct field *field)
{
    const bool is_given = !symbol_is(look_for(parser, (const char *[]){"..", NULL}), "..");
    if (is_given) {
        field->count = parse_steering(parser, parse_number);
    } else {
        field->limits.low.expression = parse_limit_number(parser);
        expect(parser, "..", "a range of lengths, like 1..100");
        field->limits.high.expression = parse_limit_number(parser);
    }
    expect(parser, "]", "a closing ]");
    if (accept(parser, "of"))
        parse_alphabet(parser, field);
    else if (!is_given)
        complain_of_symbol(parser,
                           "of: only a word has a range of lengths, as in w[1..9] of \"a-z\"");
}

static bool accept_for_array(struct parser *parser, const struct field *field, const char *word)
{
    if (symbol_is(parser->symbol, word) && !is_array_field(field))
        complain(parser, parser->symbol.start, "%s is for an array, like h[n]; use require", word);
    return accept(parser, word);
}

static bool parse_quality(struct parser *parser, struct statement *read, struct field *field)
{
    const char *at = parser->symbol.start;
    if (symbol_is(parser->symbol, "of"))
        complain(parser, at,
                 "a word needs its length, as in w[n] of \"a-z\" or w[1..100] of \"a-z\"");
    if (field->alphabet && (symbol_is(parser->symbol, "in") || symbol_is(parser->symbol, "lines")))
        complain(parser, at, "this is for numbers, and not for a word; remove it");
    if (!field->limits.low.expression && !field->limits.low.literal.digits && accept(parser, "in"))
        field->limits = parse_limits(parser);
    else if (!field->total && accept(parser, "total"))
        field->total = parse_limit_number(parser);
    else if (accept_for_array(parser, field, "distinct"))
        field->is_distinct = true;
    else if (accept_for_array(parser, field, "increasing"))
        field->order = ORDER_INCREASING;
    else if (accept_for_array(parser, field, "sorted"))
        field->order = field->order == ORDER_ANY ? ORDER_SORTED : field->order;
    else if (accept_for_array(parser, field, "lines"))
        read->has_line_each = true;
    else
        return false;
    return true;
}

static void parse_fields(struct parser *parser, struct statement *read)
{
    const struct field **link = &read->fields;
    do {
        struct field *field = new_node(parser, sizeof *field);
        struct symbol name = take_name(parser);
        *field = (struct field){place_of(parser, name.start), .index = parser->program->nfields++};
        if (accept(parser, "["))
            parse_length(parser, field);
        while (parse_quality(parser, read, field))
            continue;
        if (read->has_line_each && (read->fields || parser->row_line))
            complain(parser, name.start, "an array with lines needs a read of its own");
        field->slot =
            (parser->row_line ? define_cell : define_variable)(parser, name, is_array_field(field));
        *link = field;
        link = &field->next;
    } while (accept(parser, ","));
    if (symbol_is(parser->symbol, "rows"))
        complain(parser, parser->symbol.start, "rows need a colon, as in: read n rows: a, b");
    if (parser->symbol.kind != SYMBOL_END)
        complain_of_symbol(parser, "a comma, in, total, distinct, increasing, sorted or lines");
}

static void define_columns(struct parser *parser, const struct rows_line *rows)
{
    struct variable *variables = parser->program->variables;
    unsigned count = 0;
    for (const struct field *field = rows->read->fields; field && !parser->failed;
         field = field->next, count++) {
        const char *name = parser->line_start + field->place.column - 1;
        const bool is_end = rows->kind == ROWS_TREE && count < 2;
        define_variable(
            parser, (struct symbol){SYMBOL_NAME, name, name + strlen(variables[field->slot].name)},
            true);
        variables[field->slot].nuses += is_end || rows->kind == ROWS_DISTINCT;
        if (is_end && (is_array_field(field) || !field->limits.low.expression ||
                       !field->limits.high.expression || !rows->read->fields->next))
            complain(
                parser, name,
                "a tree's rows begin with two numbers in a range, as in: u in 1..n, v in 1..n");
    }
}

static void parse_rows(struct parser *parser, struct statement *columns)
{
    struct statement *loop = new_statement(parser, DO_REPEAT, columns->place);
    struct statement *read = new_statement(parser, DO_READ, columns->place);
    struct statement *row = new_statement(parser, DO_ROW, columns->place);
    loop->expression = parse_steering(parser, parse_number);
    expect(parser, "rows", "rows, as in: read n rows: a, b");
    columns->rows = row->rows = (struct rows_line){accept(parser, "distinct") ? ROWS_DISTINCT
                                                   : accept(parser, "tree")   ? ROWS_TREE
                                                                              : ROWS_ANY,
                                                   loop, read};
    expect(parser, ":", "distinct, tree or a colon");
    enter_block(parser);
    parser->row_line = parser->line;
    parse_fields(parser, read);
    parser->row_line = 0;
    parser->depth -= parser->depth > 0;
    if (parser->failed)
        return;
    define_columns(parser, &columns->rows);
    columns->kind = DO_COLUMNS;
    columns->contains = 1U << DO_COLUMNS;
    columns->next = loop;
    loop->body = read;
    loop->contains |= read->contains | row->contains;
    read->next = row;
}

/* `rows` is no reserved word, so the colon tells. */
void parse_read(struct parser *parser, struct statement *read)
{
    const bool has_rows = symbol_is(look_for(parser, (const char *[]){":", ",", "in", NULL}), ":");
    (has_rows ? parse_rows : parse_fields)(parser, read);
}
