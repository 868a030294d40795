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
    parser->program->nregisters = (unsigned)larger(parser->program->nregisters, larger(r, a) + 1);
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

static uint32_t emit_body(struct parser *parser, const struct expression *body, unsigned list,
                          unsigned spare);

static bool is_local(const struct expression *expression)
{
    return expression->operation == OP_LOCAL || expression->operation == OP_COMPONENT;
}

/* Returns the register that has its value: a local's own, or else `r`. */
static unsigned emit_operand(struct parser *parser, const struct expression *operand, unsigned r)
{
    if (is_local(operand))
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
    unsigned a = is_local(expression) ? expression->slot : IMMEDIATE;
    unsigned b = IMMEDIATE;
    if (operation == OP_PAIR) {
        emit_expression(parser, expression->left, r);
        emit_expression(parser, right, r + 1);
        return;
    }
    if (operation == OP_LIST) {
        emit(parser, operation, r, a, b, rest);
        emit_body(parser, expression->left, r, r + 1);
        return;
    }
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
static size_t emit_test(struct parser *parser, const struct expression *condition, unsigned spare)
{
    const enum operation operation = condition->operation;
    const bool is_bare = (operation == OP_EQUAL || operation == OP_UNEQUAL) &&
                         condition->right->operation == OP_NUMBER && condition->right->number == 0;
    return emit(parser, is_bare && operation == OP_EQUAL ? OP_UNLESS : OP_IF, spare,
                emit_operand(parser, is_bare ? condition->left : condition, spare), IMMEDIATE,
                (struct instruction){0});
}

/* Returns the loop, whose variable is in the register `local`. An array stays in `spare`. */
static size_t emit_loop(struct parser *parser, struct sweep sweep, unsigned spare,
                        const struct statement *statement)
{
    const struct instruction rest = {.statement = statement};
    unsigned first = emit_operand(parser, sweep.first, spare);
    if (sweep.last)
        return emit(parser, OP_FOR, sweep.slot, first, emit_operand(parser, sweep.last, spare + 1),
                    rest);
    /* The statements within may change the variable, and they use the spare registers. */
    if (statement) {
        emit(parser, OP_COPY, sweep.slot, first, IMMEDIATE,
             (struct instruction){.expression = sweep.first});
        first = sweep.slot;
    }
    return emit(parser, OP_EACH, sweep.slot, first, IMMEDIATE, rest);
}

/* The locals that must be the same in all lanes of a block, since an array depends on them. */
static uint32_t locals_in_arrays(const struct expression *expression)
{
    if (!expression || expression->has_list || is_array(expression))
        return !expression ? 0 : expression->has_list ? UINT32_MAX : expression->locals;
    return locals_in_arrays(expression->left) | locals_in_arrays(expression->right);
}

static uint32_t emit_items(struct parser *parser, const struct expression *items, unsigned list,
                           unsigned spare)
{
    const enum operation operation = items->operation;
    struct instruction rest = {.expression = items};
    uint32_t locals = 0;
    for (const struct expression *at = items; at && at->left; at = at->right) {
        emit_expression(parser, at->left, spare + (unsigned)rest.number++);
        locals |= locals_in_arrays(at->left);
    }
    emit(parser, operation, list, spare, IMMEDIATE, rest);
    return operation == OP_APPEND || operation == OP_OPTION ? locals : UINT32_MAX;
}

/* Loops and tests, with the items of a list or a move within them. Returns locals_in_arrays. */
static uint32_t emit_body(struct parser *parser, const struct expression *body, unsigned list,
                          unsigned spare)
{
    const enum operation operation = body->operation;
    const struct expression *head = body->left;
    if (operation != OP_IF && operation != OP_FOR && operation != OP_EACH)
        return emit_items(parser, body, list, spare);
    const struct sweep sweep = {body->slot, operation == OP_FOR ? head->left : head,
                                operation == OP_FOR ? head->right : NULL};
    const size_t owner =
        operation == OP_IF ? emit_test(parser, head, spare) : emit_loop(parser, sweep, spare, NULL);
    parser->nloops += operation != OP_IF;
    parser->program->nloops = (unsigned)larger(parser->program->nloops, parser->nloops);
    const uint32_t locals = emit_body(parser, body->right, list, spare + (operation == OP_EACH));
    parser->nloops -= operation != OP_IF;
    close_body(parser, owner);
    if (operation != OP_IF && !parser->failed)
        emitted(parser, owner)->in_blocks = locals >> sweep.slot == 0;
    return locals | locals_in_arrays(head);
}

static void emit_block(struct parser *parser, const struct statement *block, unsigned depth);

static void emit_if(struct parser *parser, const struct statement *statement, unsigned depth)
{
    const struct instruction rest = {0};
    size_t test = emit_test(parser, statement->expression, FIRST_SPARE);
    emit_block(parser, statement->body, depth);
    size_t skip =
        statement->otherwise ? emit(parser, OP_SKIP, IMMEDIATE, IMMEDIATE, IMMEDIATE, rest) : test;
    close_body(parser, test);
    emit_block(parser, statement->otherwise, depth);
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
    const struct sweep sweep = {depth, loop->sweep.first, loop->sweep.last};
    size_t owner = loop->kind == DO_FOR ? emit_loop(parser, sweep, FIRST_SPARE, loop)
                                        : emit_repeat(parser, loop, depth);
    if (loop->kind == DO_FOR)
        emit(parser, OP_SET, IMMEDIATE, depth, IMMEDIATE,
             (struct instruction){.slot = loop->sweep.slot});
    size_t round = emit(parser, OP_ROUND, IMMEDIATE, IMMEDIATE, IMMEDIATE, rest);
    emit_block(parser, loop->body, depth + 1);
    close_body(parser, round);
    close_body(parser, owner);
}

static void emit_let(struct parser *parser, const struct statement *let)
{
    const struct expression *value = let->expression;
    const struct instruction rest = {.slot = let->slot, .expression = value};
    if (value->operation == OP_JOIN && is_variable(value->left, let->slot)) {
        emit_expression(parser, value->left, FIRST_SPARE);
        emit_expression(parser, value->right, FIRST_SPARE + 1);
        emit(parser, OP_COPY, FIRST_SPARE, FIRST_SPARE + 1, IMMEDIATE, rest);
        emit(parser, OP_EXTEND, IMMEDIATE, FIRST_SPARE, IMMEDIATE, rest);
        return;
    }
    emit_expression(parser, value, FIRST_SPARE);
    emit(parser, is_array(value) ? OP_SET_ARRAY : OP_SET, IMMEDIATE, FIRST_SPARE, IMMEDIATE, rest);
}

static void emit_statement(struct parser *parser, const struct statement *statement, unsigned depth)
{
    size_t owner = emit(parser, OP_STATEMENT, IMMEDIATE, IMMEDIATE, IMMEDIATE,
                        (struct instruction){.number = statement->kind, .statement = statement});
    if (statement->kind == DO_LET) {
        emit_let(parser, statement);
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

void compile_move(struct parser *parser, struct move_line *move, const struct expression *body)
{
    move->fits_in_blocks = !parser->failed && !emit_body(parser, body, IMMEDIATE, FIRST_SPARE);
    move->code = finish(parser);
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
