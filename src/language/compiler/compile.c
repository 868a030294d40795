/*
 * From trees to instructions. Registers are used like a stack: an operation's operands go just
 * above its result, so no result overwrites an operand. No spare register outlives a statement.
 */
#include "language/compiler/parser.h"

static struct instruction *emitted(const struct parser *parser, size_t index)
{
    return (struct instruction *)buffer_items(&parser->code) + index;
}

static size_t count_emitted(const struct parser *parser)
{
    return parser->code.nbytes / sizeof(struct instruction);
}

static size_t emit(struct parser *parser, enum operation operation, unsigned r, unsigned a,
                   unsigned b, struct instruction rest)
{
    rest.operation = (uint8_t)operation;
    rest.r = (uint16_t)r;
    rest.a = (uint16_t)a;
    rest.b = (uint16_t)b;
    parser->program->nregisters = (unsigned)larger(parser->program->nregisters, r + 1);
    if (!parser->failed && !buffer_append(&parser->code, &rest, sizeof rest)) {
        fail_memory(parser->error);
        give_up(parser);
    }
    return count_emitted(parser) - 1;
}

/* All that was emitted since this instruction is its body. */
static void close_body(const struct parser *parser, size_t owner)
{
    if (!parser->failed)
        emitted(parser, owner)->length = (uint32_t)(count_emitted(parser) - owner - 1);
}

static void emit_expression(struct parser *parser, const struct expression *expression, unsigned r);

/* Returns the register that has its value: a local's own, or else `r`. */
static unsigned emit_operand(struct parser *parser, const struct expression *operand, unsigned r)
{
    if (operand->operation == OP_LOCAL)
        return operand->slot;
    emit_expression(parser, operand, r);
    return r;
}

static void emit_expression(struct parser *parser, const struct expression *expression, unsigned r)
{
    const enum operation operation = expression->operation;
    const struct expression *right = expression->right;
    struct instruction rest = {
        .slot = expression->slot, .number = expression->number, .expression = expression};
    unsigned a = operation == OP_LOCAL ? expression->slot : IMMEDIATE;
    unsigned b = IMMEDIATE;
    if (expression->left)
        a = emit_operand(parser, expression->left, r + 1);
    if (right && right->operation == OP_NUMBER) {
        rest.number = right->number;
    } else if (right && (operation == OP_AND || operation == OP_OR)) {
        size_t test = emit(parser, operation == OP_AND ? OP_IF : OP_UNLESS, r + 2, a, IMMEDIATE,
                           (struct instruction){0});
        b = emit_operand(parser, right, r + 2);
        close_body(parser, test);
    } else if (right) {
        b = emit_operand(parser, right, r + 2);
    }
    emit(parser, operation, r, a, b, rest);
}

/* Returns the test. A comparison with 0 needs no instruction of its own. */
static size_t emit_test(struct parser *parser, const struct expression *condition)
{
    const enum operation operation = condition->operation;
    const bool is_bare = (operation == OP_EQUAL || operation == OP_UNEQUAL) &&
                         condition->right->operation == OP_NUMBER && condition->right->number == 0;
    return emit(parser, is_bare && operation == OP_EQUAL ? OP_UNLESS : OP_IF, FIRST_SPARE,
                emit_operand(parser, is_bare ? condition->left : condition, FIRST_SPARE), IMMEDIATE,
                (struct instruction){0});
}

/* Returns the loop, whose variable is in the register `local`. */
static size_t emit_loop(struct parser *parser, const struct sweep *sweep, unsigned local,
                        const struct statement *statement)
{
    const struct instruction rest = {.statement = statement};
    unsigned first = emit_operand(parser, sweep->first, FIRST_SPARE);
    if (sweep->last)
        return emit(parser, OP_FOR, local, first,
                    emit_operand(parser, sweep->last, FIRST_SPARE + 1), rest);
    /* A move line changes no variable, so it can go through one as it is. */
    if (!statement && sweep->first->operation == OP_ARRAY && !parser->failed)
        emitted(parser, count_emitted(parser) - 1)->r = (uint16_t)local;
    else
        emit(parser, OP_COPY, local, first, IMMEDIATE, rest);
    return emit(parser, OP_EACH, local, local, IMMEDIATE, rest);
}

/* The locals on which any array in it depends. Arrays cannot differ from lane to lane. */
static uint32_t locals_in_arrays(const struct expression *expression)
{
    if (!expression || is_array(expression))
        return expression ? expression->locals : 0;
    return locals_in_arrays(expression->left) | locals_in_arrays(expression->right);
}

/* Returns the locals on which arrays depend from this clause on. */
static uint32_t emit_clauses(struct parser *parser, const struct move_line *move,
                             const struct clause *clause)
{
    uint32_t locals = 0;
    unsigned r = FIRST_SPARE;
    if (!clause) {
        for (const struct expression *result = move->results; result; result = result->next) {
            emit_expression(parser, result, r++);
            locals |= locals_in_arrays(result);
        }
        emit(parser, OP_OPTION, r, FIRST_SPARE, IMMEDIATE,
             (struct instruction){.number = move->nresults});
        return locals;
    }
    const struct sweep *sweep = &clause->sweep;
    size_t owner = clause->condition ? emit_test(parser, clause->condition)
                                     : emit_loop(parser, sweep, sweep->slot, NULL);
    locals = emit_clauses(parser, move, clause->next);
    close_body(parser, owner);
    if (!clause->condition && !parser->failed) {
        emitted(parser, owner)->in_blocks = locals >> sweep->slot == 0;
        parser->program->nloops =
            (unsigned)larger(parser->program->nloops, sweep->slot - move->width + 1);
    }
    return locals | locals_in_arrays(clause->condition) | locals_in_arrays(sweep->first) |
           locals_in_arrays(sweep->last);
}

static void emit_block(struct parser *parser, const struct statement *block, unsigned depth);

static void emit_if(struct parser *parser, const struct statement *statement, unsigned depth)
{
    const struct instruction rest = {0};
    size_t test = emit_test(parser, statement->expression);
    emit_block(parser, statement->body, depth + 1);
    size_t skip =
        statement->otherwise ? emit(parser, OP_SKIP, IMMEDIATE, IMMEDIATE, IMMEDIATE, rest) : test;
    close_body(parser, test);
    emit_block(parser, statement->otherwise, depth + 1);
    close_body(parser, skip);
}

/* `repeat n - 1` does nothing for n = 0, but a count that was read must make sense. */
static size_t emit_repeat(struct parser *parser, const struct statement *loop, unsigned depth)
{
    struct expression count = {OP_COUNT, .left = loop->expression,
                               .place = loop->expression->place};
    struct expression *checked = new_node(parser, sizeof count);
    *checked = count;
    emit_expression(parser, count.left->operation == OP_VARIABLE ? checked : count.left,
                    FIRST_SPARE);
    return emit(parser, OP_FOR, depth, IMMEDIATE, FIRST_SPARE,
                (struct instruction){.number = 1, .statement = loop});
}

static void emit_statement_loop(struct parser *parser, const struct statement *loop, unsigned depth)
{
    const struct instruction rest = {.statement = loop};
    size_t owner = loop->kind == DO_FOR ? emit_loop(parser, &loop->sweep, depth, loop)
                                        : emit_repeat(parser, loop, depth);
    if (loop->kind == DO_FOR)
        emit(parser, OP_SET, IMMEDIATE, depth, IMMEDIATE,
             (struct instruction){.slot = loop->sweep.slot});
    size_t round = emit(parser, OP_ROUND, IMMEDIATE, IMMEDIATE, IMMEDIATE, rest);
    emit_block(parser, loop->body, depth + 1);
    close_body(parser, round);
    close_body(parser, owner);
}

static void emit_statement(struct parser *parser, const struct statement *statement, unsigned depth)
{
    size_t owner = emit(parser, OP_STATEMENT, IMMEDIATE, IMMEDIATE, IMMEDIATE,
                        (struct instruction){.number = statement->kind, .statement = statement});
    if (statement->kind == DO_LET) {
        emit_expression(parser, statement->expression, FIRST_SPARE);
        emit(parser, is_array(statement->expression) ? OP_SET_ARRAY : OP_SET, IMMEDIATE,
             FIRST_SPARE, IMMEDIATE, (struct instruction){.slot = statement->slot});
    } else if (statement->kind == DO_IF) {
        emit_if(parser, statement, depth);
    } else if (statement->kind == DO_FOR || statement->kind == DO_REPEAT) {
        emit_statement_loop(parser, statement, depth);
    } else if (statement->kind == DO_UNTIL) {
        /* Only a walker can tell when it ends, and each has a step for it. */
        emit_block(parser, statement->body, depth + 1);
    }
    close_body(parser, owner);
}

static void emit_block(struct parser *parser, const struct statement *block, unsigned depth)
{
    for (const struct statement *statement = block; statement; statement = statement->next)
        emit_statement(parser, statement, depth);
}

/* Moves what has been emitted to the program's own memory. */
static struct code finish(struct parser *parser)
{
    const size_t count = count_emitted(parser);
    struct instruction *start = parser->failed ? NULL : new_block(parser, parser->code.nbytes);
    if (start)
        memcpy(start, parser->code.bytes, parser->code.nbytes);
    parser->code.nbytes = 0;
    return (struct code){start, start ? start + count : NULL};
}

struct code compile_expression(struct parser *parser, const struct expression *expression)
{
    if (!parser->failed)
        emit_expression(parser, expression, FIRST_SPARE);
    return finish(parser);
}

struct code compile_move(struct parser *parser, struct move_line *move)
{
    move->fits_in_blocks = !parser->failed && !emit_clauses(parser, move, move->clauses);
    return finish(parser);
}

static void link_statements(struct code code)
{
    for (const struct instruction *at = code.start; at < code.end; at++)
        if (at->operation == OP_STATEMENT)
            ((struct statement *)at->statement)->code = body_of(at);
}

void compile_statements(struct parser *parser)
{
    if (!parser->failed)
        emit_block(parser, parser->program->statements, 0);
    link_statements(finish(parser));
}
