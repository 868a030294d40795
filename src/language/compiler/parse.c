/* Statements and blocks. */
#include <inttypes.h>
#include <stdlib.h>

#include "language/compiler/parser.h"

static const struct statement *parse_block(struct parser *parser, struct statement *owner);
static struct statement *parse_statement(struct parser *parser);

/* `gen` measures how far a condition is from holding, so its parts get code of their own. */
static void compile_parts(struct parser *parser, const struct expression *condition)
{
    const enum operation operation = condition->operation;
    const bool has_sides = is_comparison(operation) || operation == OP_SAME;
    const struct expression *parts[] = {has_sides ? condition->left : condition,
                                        has_sides ? condition->right : NULL};
    if (operation == OP_AND || operation == OP_OR) {
        compile_parts(parser, condition->left);
        compile_parts(parser, condition->right);
        return;
    }
    for (size_t i = 0; i < COUNT_OF(parts) && parts[i]; i++)
        if (!parts[i]->code.start)
            ((struct expression *)parts[i])->code = compile_expression(parser, parts[i]);
}

static void parse_require(struct parser *parser, struct statement *statement)
{
    statement->expression = parse_limit_number(parser);
    if (!parser->failed)
        compile_parts(parser, statement->expression);
}

static void parse_subtask(struct parser *parser)
{
    const char *start = parser->symbol.start;
    const char *end = start;
    while (parser->symbol.kind != SYMBOL_END && !symbol_is(parser->symbol, ":") &&
           !symbol_is(parser->symbol, ",") && parser->symbol.start == end)
        end = take_symbol(parser).end;
    if (start == end || !accept(parser, ":"))
        complain_of_symbol(parser, "a name and a colon, as in: subtask small: n in 1..10");
    const char *subtask = new_string(parser, start, end);
    parser->may_look_ahead = true;
    const bool has_limits = parser->symbol.kind != SYMBOL_END;
    do {
        struct narrowing *narrowing = new_node(parser, sizeof *narrowing);
        *narrowing = (struct narrowing){subtask, .next = parser->program->narrowings};
        if (has_limits) {
            narrowing->slot = slot_of(parser, take_name(parser));
            expect(parser, "in", "in, as in: n in 1..10");
            const struct variable *variables = parser->program->variables;
            const unsigned cell = variables[narrowing->slot].cell;
            parser->row_line = cell ? variables[cell].last_line : 0;
            narrowing->limits = parse_limits(parser);
            parser->row_line = 0;
        }
        parser->program->narrowings = narrowing;
    } while (accept(parser, ","));
    parser->may_look_ahead = false;
}

static void parse_let(struct parser *parser, struct statement *statement)
{
    struct symbol name = take_name(parser);
    expect(parser, "=", "=, as in: let m = n + 1");
    statement->expression = parse_steering(parser, parse_any);
    statement->slot = define_variable(parser, name, is_array(statement->expression));
}

static void open_block(struct parser *parser)
{
    if (parser->symbol.kind != SYMBOL_END)
        complain_of_symbol(parser, "the end of the line");
    enter_block(parser);
}

/* An error about a whole statement, once its line has been left. */
static void complain_of(struct parser *parser, struct place place, const char *message)
{
    if (parser->failed)
        return;
    complain(parser, parser->line_start, "%s", message);
    error_place(parser->error, place);
}

static void close_block(struct parser *parser, struct statement *owner)
{
    if (symbol_is(parser->symbol, "else"))
        complain(parser, parser->symbol.start,
                 "this else has no if of its own; close the block with end");
    if (!accept(parser, "end"))
        complain_of(parser, owner->place, "this block is never closed; add a line: end");
    parser->depth -= parser->depth > 0;
}

static void parse_until(struct parser *parser, struct statement *loop)
{
    loop->kind = DO_UNTIL;
    loop->contains = 1U << DO_UNTIL;
    for (bool goes_on = !accept(parser, "eof"); goes_on;) {
        bool is_negative = accept(parser, "-");
        struct symbol symbol = parser->symbol;
        if (symbol.kind != SYMBOL_NUMBER || loop->until.count == UNTIL_MAX_NUMBERS) {
            complain_of_symbol(parser, "eof, or one to eight numbers, like 0 0");
            return;
        }
        /* Alone, so that `0 -1` is no difference. */
        const char *line_end = parser->line_end;
        parser->line_end = symbol.end;
        int64_t number = parse_number(parser)->number;
        parser->line_end = line_end;
        scan_from(parser, symbol.end);
        loop->until.numbers[loop->until.count++] = is_negative ? -number : number;
        goes_on = parser->symbol.kind == SYMBOL_NUMBER || symbol_is(parser->symbol, "-");
    }
    loop->until.may_be_left_out = loop->until.count > 0 && accept(parser, "or");
    if (loop->until.may_be_left_out)
        expect(parser, "eof", "eof, as in: repeat until 0 or eof");
    if (accept(parser, "at")) {
        expect(parser, "most", "most, as in: at most 100");
        loop->expression = parse_limit_number(parser);
    }
}

static void parse_repeat(struct parser *parser, struct statement *loop)
{
    if (accept(parser, "until"))
        parse_until(parser, loop);
    else
        loop->expression = parse_steering(parser, parse_number);
    open_block(parser);
    loop->body = parse_block(parser, loop);
    close_block(parser, loop);
    if (loop->kind == DO_UNTIL && !statement_has(loop, 1U << DO_READ))
        complain_of(parser, loop->place,
                    "this loop reads nothing, so it would never end; put a read in it");
}

static void parse_for(struct parser *parser, struct statement *loop)
{
    struct symbol name = take_name(parser);
    expect(parser, "in", "in, as in: for i in 1..n");
    parser->steers = true;
    parse_sweep(parser, &loop->sweep);
    parser->steers = false;
    open_block(parser);
    loop->sweep.slot = define_variable(parser, name, false);
    loop->body = parse_block(parser, loop);
    close_block(parser, loop);
}

static void parse_if(struct parser *parser, struct statement *statement)
{
    statement->expression = parse_steering(parser, parse_number);
    open_block(parser);
    statement->body = parse_block(parser, statement);
    if (!accept(parser, "else")) {
        close_block(parser, statement);
        return;
    }
    parser->depth -= parser->depth > 0;
    if (!symbol_is(parser->symbol, "if")) {
        open_block(parser);
        statement->otherwise = parse_block(parser, statement);
        close_block(parser, statement);
        return;
    }
    if (++parser->nelse_ifs > MAX_ELSE_IFS)
        complain(parser, parser->symbol.start, "%d of else if can be open together", MAX_ELSE_IFS);
    statement->otherwise = parser->failed ? NULL : parse_statement(parser);
    statement->contains |= statement->otherwise ? statement->otherwise->contains : 0;
    parser->nelse_ifs--;
}

static void parse_edge(struct parser *parser, struct statement *statement)
{
    struct expression *from = parse_any(parser);
    expect(parser, ",", "a comma, as in: edge x, y");
    from->next = parse_any(parser);
    statement->expression = from;
}

static void parse_put(struct parser *parser, struct statement *statement)
{
    const struct expression **link = &statement->expression;
    do {
        struct expression *item = parse_any(parser);
        if (item->operation == OP_VARIABLE || item->operation == OP_ARRAY)
            parser->program->variables[item->slot].nputs++;
        *link = item;
        link = &item->next;
    } while (accept(parser, ","));
}

static void parse_answer(struct parser *parser, struct statement *statement)
{
    struct answer_line *answer = &statement->answer;
    answer->index = parser->program->nanswers++;
    answer->texts[OUTCOME_WIN] = parse_text(parser, true);
    if (!symbol_is(parser->symbol, "\""))
        complain_of_symbol(parser, "a second text, as in: answer \"Yes\" \"No\"");
    answer->texts[OUTCOME_LOSS] = parse_text(parser, true);
    if (symbol_is(parser->symbol, "\""))
        answer->texts[OUTCOME_DRAW] = parse_text(parser, true);
    answer->is_joined = accept(parser, "joined");
    if (accept(parser, "each"))
        answer->each = parse_text(parser, true);
    answer->is_joined |= accept(parser, "joined");
    if (answer->each.parts && accept(parser, "separated"))
        answer->separator = parse_text(parser, false);
    answer->is_joined |= accept(parser, "joined");
}

static void parse_print(struct parser *parser, struct statement *statement)
{
    statement->text = parse_text(parser, false);
}

static const struct {
    const char *word;
    enum statement_kind kind;
    void (*parse)(struct parser *parser, struct statement *statement);
} forms[] = {{"read", DO_READ, parse_read},       {"require", DO_REQUIRE, parse_require},
             {"let", DO_LET, parse_let},          {"repeat", DO_REPEAT, parse_repeat},
             {"for", DO_FOR, parse_for},          {"if", DO_IF, parse_if},
             {"game", DO_GAME, parse_game},       {"edge", DO_EDGE, parse_edge},
             {"move", DO_MOVE, parse_move},       {"put", DO_PUT, parse_put},
             {"answer", DO_ANSWER, parse_answer}, {"print", DO_PRINT, parse_print}};

/* NULL for a line that does nothing when it is reached. */
static struct statement *parse_statement(struct parser *parser)
{
    const char *start = parser->symbol.start;
    if (parser->program->dialect == DIALECT_RULES && !symbol_is(parser->symbol, "move"))
        complain(parser, start,
                 "a rules file has only lines like: move x -> x - 1; for more, use problem:");
    if (parser->program->dialect == DIALECT_INLINE && !symbol_is(parser->symbol, "move"))
        complain_of_symbol(parser, "another line like: move x -> x - 1");
    if (accept(parser, "subtask")) {
        parse_subtask(parser);
        return NULL;
    }
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        if (!accept(parser, forms[i].word))
            continue;
        struct statement *statement = new_statement(parser, forms[i].kind, place_of(parser, start));
        forms[i].parse(parser, statement);
        statement->last_line = parser->line;
        return statement;
    }
    complain_of_symbol(parser, "read, require, subtask, let, repeat, for, if, game, edge, move, "
                               "put, answer or print");
    return NULL;
}

/* Stops at `end` or `else`, or at the end of the file. */
static const struct statement *parse_block(struct parser *parser, struct statement *owner)
{
    const struct statement *first = NULL;
    const struct statement **link = &first;
    while (next_line(parser) && !symbol_is(parser->symbol, "end") &&
           !symbol_is(parser->symbol, "else")) {
        struct statement *statement =
            parser->symbol.kind == SYMBOL_END ? NULL : parse_statement(parser);
        if (parser->symbol.kind != SYMBOL_END)
            complain_of_symbol(parser, "the end of the line");
        for (*link = statement; *link && !parser->failed; link = &((struct statement *)*link)->next)
            owner->contains |= (*link)->contains;
    }
    return first;
}

/* What is said of a column, by its uses and by subtasks, is said of its cells. */
static void pass_to_cells(struct parser *parser)
{
    struct program *program = parser->program;
    for (struct variable *column = program->variables; column < program->variables + MAX_NAMES;
         column++) {
        struct variable *cell = &program->variables[column->cell];
        cell->nuses += column->cell ? column->nuses : 0;
        cell->nputs += column->cell ? column->nputs : 0;
        cell->steers |= column->cell && column->steers;
    }
    for (const struct narrowing *at = program->narrowings; at && !parser->failed; at = at->next) {
        if (!program->variables[at->slot].cell)
            continue;
        struct narrowing *narrowing = new_node(parser, sizeof *narrowing);
        *narrowing = (struct narrowing){at->subtask, program->variables[at->slot].cell, at->limits,
                                        program->narrowings};
        program->narrowings = narrowing;
    }
}

static void parse_file(struct parser *parser)
{
    struct program *program = parser->program;
    struct statement whole = {0};
    program->statements = parse_block(parser, &whole);
    if (parser->symbol.kind != SYMBOL_END)
        complain(parser, parser->symbol.start, "no block is open here; remove this line");
    for (unsigned slot = NANSWER_SLOTS; slot < program->nvariables; slot++)
        if (!program->variables[slot].ndefinitions)
            complain_of(parser, parser->definitions[slot].first_use,
                        "no field has this name; check its spelling");
    pass_to_cells(parser);
    if (!program->statements)
        complain_of(parser, (struct place){1, 1},
                    program->dialect == DIALECT_RULES
                        ? "there are no moves; write one like: move x -> x - 1"
                        : "there are no statements; begin with one like: read n in 1..100");
}

struct program *program_parse(const char *name, const char *text, size_t nbytes,
                              enum dialect dialect, grundy_error *error)
{
    struct program *program = malloc(sizeof *program);
    if (!program) {
        fail_memory(error);
        return NULL;
    }
    *program = (struct program){.dialect = dialect,
                                .variables = {[SLOT_VALUE] = {.name = "value"},
                                              [SLOT_COUNT] = {.name = "count"},
                                              [SLOT_MOVE] = {"move", .is_array = true},
                                              [SLOT_AFTER] = {"after", .is_array = true}},
                                .nvariables = NANSWER_SLOTS,
                                .nregisters = FIRST_SPARE + 1};
    struct parser parser = {program,
                            text,
                            text,
                            text + nbytes,
                            .symbol = {SYMBOL_END, text, text},
                            .error = error,
                            .blocks = {1},
                            .nblocks = 1};
    program->name = new_string(&parser, name, name + strlen(name));
    parse_file(&parser);
    compile_statements(&parser);
    buffer_free(&parser.code);
    if (!parser.failed)
        return program;
    program_free(program);
    error_name_file(error, name);
    return NULL;
}
