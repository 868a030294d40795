/* Turns names into slots, and notes how each variable is used. */
#include "language/compiler/parser.h"

static const char *const reserved[] = {
    "read",     "require", "subtask",  "let",   "repeat", "for",    "if",    "else",
    "end",      "game",    "edge",     "move",  "put",    "answer", "print", "min",
    "max",      "abs",     "gcd",      "isqrt", "prime",  "sort",   "and",   "or",
    "popcount", "not",     "divisors", "in",    "none",   "value",  "count", "after"};

static int length_of(struct symbol name)
{
    return (int)smaller((size_t)(name.end - name.start), 60);
}

bool is_reserved(struct symbol name)
{
    for (size_t i = 0; i < COUNT_OF(reserved); i++)
        if (symbol_is(name, reserved[i]))
            return true;
    return false;
}

struct symbol take_name(struct parser *parser)
{
    struct symbol name = parser->symbol;
    if (name.kind != SYMBOL_NAME)
        complain_of_symbol(parser, "a name, like n");
    else if (is_reserved(name))
        complain(parser, name.start, "'%.*s' is a word of the language; choose another name",
                 length_of(name), name.start);
    return take_symbol(parser);
}

static unsigned add_variable(struct parser *parser, struct symbol name)
{
    struct program *program = parser->program;
    if (program->nvariables == MAX_NAMES) {
        complain(parser, name.start, "a file can have %d names; use one again",
                 MAX_NAMES - NANSWER_SLOTS);
        return 0;
    }
    program->variables[program->nvariables].name = new_string(parser, name.start, name.end);
    parser->definitions[program->nvariables].first_use = place_of(parser, name.start);
    return program->nvariables++;
}

/* A cell comes after its column, so this never finds one. */
unsigned slot_of(struct parser *parser, struct symbol name)
{
    for (unsigned slot = 0; slot < parser->program->nvariables; slot++)
        if (symbol_is(name, parser->program->variables[slot].name))
            return slot;
    return add_variable(parser, name);
}

static bool is_in_open_block(const struct parser *parser, const struct definition *definition)
{
    return definition->block && definition->depth <= parser->depth &&
           parser->blocks[definition->depth] == definition->block;
}

static unsigned define(struct parser *parser, struct symbol name, unsigned slot, bool is_array)
{
    struct variable *variable = &parser->program->variables[slot];
    struct definition *definition = &parser->definitions[slot];
    if ((variable->ndefinitions || variable->nuses) && variable->is_array != is_array)
        complain(parser, name.start, "%s is %s already; choose another name", variable->name,
                 is_array ? "a number" : "an array");
    variable->escapes |= is_in_open_block(parser, definition) && definition->depth < parser->depth;
    variable->is_array = is_array;
    variable->first_line = variable->ndefinitions++ ? variable->first_line : parser->line;
    variable->last_line = parser->line;
    definition->depth = parser->depth;
    definition->block = parser->blocks[parser->depth];
    return slot;
}

unsigned define_variable(struct parser *parser, struct symbol name, bool is_array)
{
    return define(parser, name, slot_of(parser, name), is_array);
}

unsigned define_cell(struct parser *parser, struct symbol name, bool is_array)
{
    struct variable *variables = parser->program->variables;
    const unsigned column = slot_of(parser, name);
    if (!variables[column].cell)
        variables[column].cell = add_variable(parser, name);
    const unsigned cell = variables[column].cell;
    if (variables[cell].last_line == parser->line)
        complain(parser, name.start, "these rows have a %.*s already; choose another name",
                 length_of(name), name.start);
    variables[cell].column = column;
    return define(parser, name, cell, is_array);
}

static unsigned find_local(const struct parser *parser, struct symbol name)
{
    unsigned slot = 0;
    for (size_t nbytes = (size_t)(name.end - name.start); slot < parser->nlocals; slot++) {
        struct symbol local = parser->locals[slot];
        if ((size_t)(local.end - local.start) == nbytes && !memcmp(local.start, name.start, nbytes))
            break;
    }
    return slot;
}

unsigned define_local(struct parser *parser, struct symbol name)
{
    if (find_local(parser, name) < parser->nlocals)
        complain(parser, name.start, "this %s has a %.*s already; choose another name",
                 parser->move ? "move" : "expression", length_of(name), name.start);
    else if (parser->nlocals == MAX_LOCALS)
        complain(parser, name.start, "%s can have %d counters and loops together",
                 parser->move ? "a move" : "an expression", MAX_LOCALS);
    else
        parser->locals[parser->nlocals++] = name;
    return parser->nlocals - 1;
}

static unsigned capture(struct parser *parser, unsigned slot)
{
    unsigned own = 0;
    while (own < parser->move->ncaptures && parser->captures[own] != slot)
        own++;
    parser->captures[own] = slot;
    parser->move->ncaptures += own == parser->move->ncaptures;
    return own;
}

static void check_use(struct parser *parser, struct symbol name, unsigned slot)
{
    const struct variable *variable = &parser->program->variables[slot];
    if (slot < NANSWER_SLOTS && parser->needs)
        *parser->needs |= 1U << slot;
    else if (slot < NANSWER_SLOTS)
        complain(parser, name.start, "'%s' has a meaning only in the texts of an answer",
                 variable->name);
    else if (is_reserved(name))
        complain(parser, name.start, "expected a number or a name, not the word '%s'",
                 variable->name);
    else if (!variable->ndefinitions && !parser->may_look_ahead)
        complain(parser, name.start, "there is no '%.60s' yet; %s", variable->name,
                 parser->move ? "name it on the left, or in a for"
                              : "check its spelling, or set it above with read or let");
}

void resolve(struct parser *parser, struct symbol name, struct expression *expression)
{
    unsigned slot = find_local(parser, name);
    if (slot < parser->nlocals) {
        expression->operation =
            slot == 0 && parser->move && parser->move->is_on_arrays ? OP_COMPONENT : OP_LOCAL;
        expression->slot = slot;
        expression->locals = UINT32_C(1) << slot;
        return;
    }
    slot = slot_of(parser, name);
    const unsigned cell = parser->program->variables[slot].cell;
    if (cell && parser->row_line && parser->program->variables[cell].last_line == parser->row_line)
        slot = cell;
    check_use(parser, name, slot);
    struct variable *variable = &parser->program->variables[slot];
    if (slot >= NANSWER_SLOTS && !variable->ndefinitions)
        variable->is_array = symbol_is(parser->symbol, "[");
    variable->nuses++;
    variable->steers |= parser->steers;
    variable->escapes |= !parser->is_limit && !is_in_open_block(parser, &parser->definitions[slot]);
    expression->operation = variable->is_array ? OP_ARRAY : OP_VARIABLE;
    expression->slot = parser->move ? capture(parser, slot) : slot;
    expression->name = variable->name;
}

void enter_block(struct parser *parser)
{
    if (parser->depth == MAX_BLOCK_DEPTH)
        complain(parser, parser->line_start, "blocks can be nested %d deep", MAX_BLOCK_DEPTH);
    else
        parser->blocks[++parser->depth] = ++parser->nblocks;
}
