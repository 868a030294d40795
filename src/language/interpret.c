/* Runs code one round at a time. */
#include "language/block.h"
#include "language/compute.h"

enum {
    ROUND_STEPS = 15,
    LEAST_BLOCK = 6 /* fewer rounds than this do not pay for setting up a block */
};

/* The meter has refused. In a move line, that is about the position, and no line is to blame. */
static bool fail_work(const struct scope *scope, const struct statement *statement)
{
    return statement && meter_is_spent(scope->meter) && blame(scope, statement->place);
}

static bool run_loop(struct scope *scope, const struct instruction *loop)
{
    const struct statement *statement = loop->statement;
    const struct rounds rounds =
        rounds_of(scope, loop, scope->numbers[loop->a], scope->numbers[loop->b]);
    if (loop->in_blocks && rounds.count >= LEAST_BLOCK)
        return run_in_blocks(scope, loop, rounds);
    if (!(statement && statement_has(statement, 1U << DO_READ)) &&
        !meter_foresee(scope->meter, rounds.count, ROUND_STEPS, scope->error))
        return fail_work(scope, statement);
    for (uint64_t i = 0; i < rounds.count; i++) {
        scope->numbers[loop->r] = column_at(rounds.column, i);
        scope->nrounds = rounds.count;
        scope->nleft = rounds.count - 1 - i;
        if (!meter_spend(scope->meter, ROUND_STEPS, scope->error))
            return fail_work(scope, statement);
        if (!run_code(scope, body_of(loop)))
            return false;
    }
    return true;
}

static bool offer_option(const struct scope *scope, struct array counters)
{
    int64_t signs = 0;
    for (size_t i = 0; i < counters.count; i++)
        signs |= counters.items[i];
    return signs < 0 || scope->taker->take_one(scope->taker->context,
                                               (const uint64_t *)counters.items, counters.count);
}

bool run_code(struct scope *scope, struct code code)
{
    int64_t *numbers = scope->numbers;
    struct meter *meter = scope->meter;
    uint64_t nsteps = 0;
    bool goes_on = true;
    for (const struct instruction *at = code.start; goes_on && at < code.end; at++) {
        numbers[IMMEDIATE] = at->number;
        const int64_t a = numbers[at->a];
        const int64_t b = numbers[at->b];
        step_fn *step = NULL;
        nsteps += INSTRUCTION_STEPS;
        switch (at->operation) {
        case OP_NUMBER:
        case OP_LOCAL:
            numbers[at->r] = a;
            break;
        case OP_VARIABLE:
            goes_on = load_number(scope, at);
            break;
        case OP_SET:
            value_set(&scope->values[at->slot], a);
            break;
        case OP_IF:
            at += a ? 0 : at->length;
            break;
        case OP_UNLESS:
            at += a ? at->length : 0;
            break;
        case OP_SKIP:
            at += at->length;
            break;
        case OP_FOR:
        case OP_EACH:
            goes_on = run_loop(scope, at);
            at += at->length;
            break;
        case OP_STATEMENT:
            step = scope->walker->steps[a];
            goes_on = (meter_spend(meter, 0, scope->error) || fail_work(scope, at->statement)) &&
                      (!step || step(scope->run, at->statement));
            at += step ? at->length : 0;
            break;
        case OP_ROUND:
            if (!scope->walker->round)
                break;
            goes_on = scope->walker->round(scope->run, at->statement, scope->nleft, scope->nrounds);
            at += at->length;
            break;
        case OP_OPTION:
            goes_on = offer_option(scope, (struct array){numbers + at->a, (size_t)at->number});
            break;
        case OP_OPTION_LIST:
            goes_on = offer_option(scope, scope->arrays[at->a].array);
            break;
        default:
            goes_on = compute(scope, at, a, b);
        }
    }
    meter_charge(meter, nsteps);
    return goes_on;
}

bool evaluate_array(struct scope *scope, const struct expression *expression, struct array *result)
{
    if (!is_array(expression)) {
        *result = (struct array){&scope->arrays[FIRST_SPARE].number, 1};
        return evaluate_number(scope, expression, &scope->arrays[FIRST_SPARE].number);
    }
    if (expression->operation == OP_ARRAY && scope->values[expression->slot].is_set) {
        *result = scope->values[expression->slot].array;
        return true;
    }
    bool ran = run_code(scope, expression->code);
    *result = scope->arrays[FIRST_SPARE].array;
    return ran;
}
