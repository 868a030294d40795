/*
 * Runs a loop of a move line or an array a block of rounds at a time, since to dispatch on every
 * instruction of every round is many times slower than C. Each round is a lane, and each register a
 * column.
 *
 * A column that is linear in the lane is just two numbers, so a loop that only adds and subtracts
 * is one block, however long. A condition narrows the mask of live lanes. Cheap operations still
 * do all lanes, in loops that compilers vectorise, but only a live one can be at fault. An inner
 * loop makes blocks of its own: from one outer lane if it is long, and else from many.
 */
#include "language/block.h"

#include <assert.h>

#include "language/compute.h"
#include "language/lanes.h"

enum {
    COLUMN_STEPS = 30,
    OWN_BLOCK = 48,   /* an inner loop of this many rounds gets blocks to itself */
    ROOM = NLANES + 8 /* rooms that are a power of two apart would fight for the cache */
};

enum ending { RAN, STOPPED, NEEDS_LANES /* but has too many; nothing has been shown yet */ };

struct block {
    struct scope *scope;
    struct column *columns;
    int64_t (*rooms)[ROOM]; /* for each register's lanes */
    uint64_t nlanes;
};

static enum ending run_block(const struct block *block, struct code code, struct mask live);

static size_t block_nbytes(const struct program *program)
{
    return program->nregisters * (sizeof(struct column) + sizeof(int64_t[ROOM]));
}

static struct block block_at(struct scope *scope, void *memory)
{
    struct column *columns = memory;
    return (struct block){scope, columns, (void *)(columns + scope->program->nregisters), 0};
}

static bool is_uniform(struct column column)
{
    return !column.lanes && column.step == 0;
}

static enum ending ending_of(bool goes_on)
{
    return goes_on ? RAN : STOPPED;
}

/* What is linear overflows at one of its ends, if at all. */
static bool stays_linear(enum operation operation, struct column a, struct column b, uint64_t count,
                         struct column *result)
{
    int64_t second = 0;
    int64_t last = 0;
    *result = (struct column){0};
    return !a.lanes && !b.lanes &&
           (operation == OP_ADD || operation == OP_SUBTRACT || operation == OP_NEGATE ||
            (operation == OP_MULTIPLY && (a.step == 0 || b.step == 0))) &&
           operate(operation, a.first, b.first, &result->first, NULL) &&
           operate(operation, column_at(a, count > 1), column_at(b, count > 1), &second, NULL) &&
           operate(operation, column_at(a, count - 1), column_at(b, count - 1), &last, NULL) &&
           !__builtin_sub_overflow(second, result->first, &result->step);
}

static const int64_t *spread(const struct block *block, unsigned source)
{
    const struct column column = block->columns[source];
    if (column.lanes)
        return column.lanes;
    int64_t *lanes = block->rooms[source];
    uint64_t number = (uint64_t)column.first;
#pragma GCC unroll 4
    for (size_t i = 0, count = block->nlanes; i < count; i++, number += (uint64_t)column.step)
        lanes[i] = (int64_t)number;
    return lanes;
}

static bool operate_on_live(const struct block *block, const struct instruction *instruction,
                            struct mask live)
{
    struct scope *scope = block->scope;
    const struct array array = scope->arrays[instruction->a].array;
    const struct column as = block->columns[instruction->a];
    const struct column bs = block->columns[instruction->b];
    int64_t *out = memset(block->rooms[instruction->r], 0, block->nlanes * sizeof *out);
    meter_charge(scope->meter, 2 * live.count);
    for (uint64_t i = 0; i < live.count; i++) {
        const uint64_t lane = lane_at(live, i);
        const int64_t b = column_at(bs, lane);
        if (instruction->operation == OP_ITEM && (uint64_t)b - 1 >= array.count)
            return fail_index(scope, instruction, b);
        if (instruction->operation == OP_ITEM)
            out[lane] = array.items[b - 1];
        else if (!operate(instruction->operation, column_at(as, lane), b, &out[lane], scope->meter))
            return fail_arithmetic(scope, instruction, column_at(as, lane), b);
    }
    return true;
}

/* An instruction whose operands are the same in all lanes is done once. */
static bool operate_once(const struct block *block, const struct instruction *instruction)
{
    int64_t *numbers = block->scope->numbers;
    numbers[instruction->a] = block->columns[instruction->a].first;
    numbers[instruction->b] = block->columns[instruction->b].first;
    if (instruction->operation == OP_PART || instruction->operation == OP_PARENTS)
        numbers[instruction->b + 1] = block->columns[instruction->b + 1].first;
    bool ran =
        instruction->operation == OP_VARIABLE
            ? load_number(block->scope, instruction)
            : compute(block->scope, instruction, numbers[instruction->a], numbers[instruction->b]);
    block->columns[instruction->r] = (struct column){.first = numbers[instruction->r]};
    return ran;
}

static bool is_symmetric(enum operation operation)
{
    return operation == OP_BIT_AND || operation == OP_BIT_OR || operation == OP_BIT_XOR ||
           operation == OP_ADD || operation == OP_MULTIPLY || operation == OP_MIN;
}

static enum ending compute_column(const struct block *block, const struct instruction *instruction,
                                  struct mask live)
{
    const enum operation operation = instruction->operation;
    const struct column *columns = block->columns;
    struct column *result = &block->columns[instruction->r];
    unsigned a = operations[operation].a == TYPE_NUMBER ? instruction->a : IMMEDIATE;
    unsigned b = operations[operation].b == TYPE_NUMBER ? instruction->b : IMMEDIATE;
    if (is_uniform(columns[a]) && is_uniform(columns[b]))
        return ending_of(operate_once(block, instruction));
    assert(operations[operation].result == TYPE_NUMBER);
    if (stays_linear(operation, columns[a], columns[b], block->nlanes, result))
        return RAN;
    if (block->nlanes > NLANES)
        return NEEDS_LANES;
    if (is_uniform(columns[a]) && is_symmetric(operation)) {
        b = a;
        a = instruction->b;
    }
    int64_t *out = block->rooms[instruction->r];
    *result = (struct column){.lanes = out};
    if (operation == OP_TALLY) {
        tally_lanes(block->scope->arrays[instruction->a].array, spread(block, b), block->nlanes,
                    out, block->scope->meter);
        return RAN;
    }
    const bool is_done =
        operation != OP_ITEM && operate_on_all(operation, spread(block, a),
                                               is_uniform(columns[b]) ? NULL : spread(block, b),
                                               columns[b].first, block->nlanes, out);
    meter_charge(block->scope->meter,
                 (is_done ? block->nlanes : live.count) * operations[operation].steps);
    return ending_of(is_done || operate_on_live(block, instruction, live));
}

static inline __attribute__((always_inline)) size_t keep_lanes(const int64_t *holds, bool wanted,
                                                               struct mask live, uint8_t *kept)
{
    size_t nkept = 0;
    size_t i = 0;
    for (; i + BATCH <= live.count; i += BATCH) {
        uint64_t packed = 0;
        size_t npacked = 0;
        for (size_t j = BATCH; j-- > 0;) {
            const bool passes = (holds[lane_at(live, i + j)] != 0) == wanted;
            const uint64_t with = packed * 256 + (live.lanes ? live.lanes[i + j] : j);
            packed = passes ? with : packed;
            npacked += passes;
        }
        packed += live.lanes ? 0 : i * 0x0101010101010101;
        memcpy(kept + nkept, &packed, sizeof packed);
        nkept += npacked;
    }
    for (; i < live.count; nkept += (holds[lane_at(live, i++)] != 0) == wanted)
        kept[nkept] = (uint8_t)lane_at(live, i);
    return nkept;
}

static enum ending run_if(const struct block *block, const struct instruction *test,
                          struct mask live)
{
    const bool wanted = test->operation == OP_IF;
    const struct column condition = block->columns[test->a];
    uint8_t kept[NLANES];
    size_t nkept = 0;
    if (is_uniform(condition) && (condition.first != 0) == wanted)
        return run_block(block, body_of(test), live);
    if (!is_uniform(condition) && block->nlanes > NLANES)
        return NEEDS_LANES;
    if (!is_uniform(condition)) {
        const int64_t *holds = spread(block, test->a);
        nkept = live.lanes ? keep_lanes(holds, wanted, live, kept)
                : wanted   ? keep_lanes(holds, true, (struct mask){NULL, live.count}, kept)
                           : keep_lanes(holds, false, (struct mask){NULL, live.count}, kept);
        meter_charge(block->scope->meter, 2 * live.count);
    }
    if (nkept > 0)
        return run_block(block, body_of(test), (struct mask){kept, nkept});
    block->columns[test->r] = (struct column){0};
    return RAN;
}

/* Runs an inner block, whose lanes have the locals of these outer lanes. */
static bool run_gathered(const struct block *outer, struct block *inner,
                         const struct instruction *loop, const uint64_t *owners)
{
    for (unsigned local = 0; local < loop->r; local++) {
        const struct column column = inner->columns[local] = outer->columns[local];
        for (size_t i = 0; !is_uniform(column) && i < inner->nlanes; i++)
            inner->rooms[local][i] = column_at(column, owners[i]);
        inner->columns[local].lanes = is_uniform(column) ? NULL : inner->rooms[local];
    }
    inner->columns[loop->r] = (struct column){.lanes = inner->rooms[loop->r]};
    const struct mask all = {NULL, inner->nlanes};
    meter_charge(inner->scope->meter, all.count * (2 + loop->r));
    const bool ran = all.count == 0 || run_block(inner, body_of(loop), all) == RAN;
    inner->nlanes = 0;
    return ran;
}

/* The block has the outer locals already. */
static bool run_rounds(struct block block, const struct instruction *loop, struct rounds rounds)
{
    struct scope *scope = block.scope;
    uint64_t most = rounds.column.lanes ? NLANES : rounds.count;
    for (uint64_t done = 0; done < rounds.count;) {
        block.nlanes = smaller(rounds.count - done, most);
        block.columns[loop->r] = rounds.column.lanes
                                     ? (struct column){.lanes = rounds.column.lanes + done}
                                     : (struct column){NULL, column_at(rounds.column, done), 1};
        enum ending ending = run_block(&block, body_of(loop), (struct mask){NULL, block.nlanes});
        if (ending == STOPPED ||
            (ending == NEEDS_LANES && !meter_foresee(scope->meter, rounds.count, 2, scope->error)))
            return false;
        done += ending == RAN ? block.nlanes : 0;
        most = NLANES;
    }
    return true;
}

static bool run_inner_loop(const struct block *outer, const struct instruction *loop,
                           struct mask live)
{
    struct scope *scope = outer->scope;
    struct block inner = block_at(scope, (char *)outer->columns + block_nbytes(scope->program));
    const struct column firsts = outer->columns[loop->operation == OP_FOR ? loop->a : IMMEDIATE];
    const struct column lasts = outer->columns[loop->b];
    uint64_t owners[NLANES];
    if (scope->taker && scope->taker->take_rounds)
        return scope->taker->take_rounds(scope->taker->context, firsts, lasts, live);
    bool ran = meter_foresee(scope->meter, live.count, INSTRUCTION_STEPS, scope->error);
    for (uint64_t i = 0; ran && i < live.count; i++) {
        const uint64_t lane = lane_at(live, i);
        const struct rounds rounds =
            rounds_of(scope, loop, column_at(firsts, lane), column_at(lasts, lane));
        ran = meter_spend(scope->meter, 2 * INSTRUCTION_STEPS, scope->error) &&
              ((rounds.count < OWN_BLOCK && inner.nlanes + rounds.count <= NLANES) ||
               run_gathered(outer, &inner, loop, owners));
        for (uint64_t j = 0; rounds.count < OWN_BLOCK && j < rounds.count; j++) {
            inner.rooms[loop->r][inner.nlanes] = column_at(rounds.column, j);
            owners[inner.nlanes++] = lane;
        }
        for (unsigned local = 0; rounds.count >= OWN_BLOCK && local < loop->r; local++)
            inner.columns[local] = (struct column){.first = column_at(outer->columns[local], lane)};
        ran = ran && (rounds.count < OWN_BLOCK || run_rounds(inner, loop, rounds));
    }
    return ran && run_gathered(outer, &inner, loop, owners);
}

/* Where linear columns are not negative is one stretch of lanes. */
static uint64_t keep_legal(struct column *columns, unsigned ncolumns, uint64_t count)
{
    uint64_t start = 0;
    for (unsigned i = 0; i < ncolumns; i++) {
        const uint64_t first = magnitude_of(columns[i].first);
        if (columns[i].first < 0 && columns[i].step > 0)
            start = larger(start, (first - 1) / (uint64_t)columns[i].step + 1);
        else if (columns[i].first < 0)
            count = 0;
        else if (count && column_at(columns[i], count - 1) < 0)
            count = first / magnitude_of(columns[i].step) + 1;
    }
    for (unsigned i = 0; start && i < ncolumns; i++)
        columns[i].first = column_at(columns[i], start);
    return count - smaller(start, count);
}

static bool offer_options(const struct block *block, const struct instruction *option,
                          struct mask live)
{
    const struct option_taker *taker = block->scope->taker;
    struct column *columns = block->columns + option->a;
    struct options options = {columns, (unsigned)option->number, live};
    bool is_linear = !live.lanes && !taker->take_rounds;
    for (unsigned i = 0; i < options.ncolumns; i++)
        is_linear &= !columns[i].lanes;
    if (is_linear)
        options.live.count = keep_legal(columns, options.ncolumns, live.count);
    if (taker->take_block)
        return options.live.count == 0 || taker->take_block(taker->context, &options);
    uint64_t counters[MAX_MOVE_NUMBERS];
    for (uint64_t i = 0; i < options.live.count; i++)
        if (option_at(&options, lane_at(live, i), counters) &&
            !taker->take_one(taker->context, counters, options.ncolumns))
            return false;
    return true;
}

static bool append_lanes(const struct block *block, const struct instruction *append,
                         struct mask live)
{
    const size_t width = (size_t)append->number;
    const struct column *columns = block->columns + append->a;
    int64_t *out = array_extend(block->scope, &block->scope->arrays[append->r],
                                saturating_multiply(live.count, width), append->expression->place);
    if (out && width == 1 && columns->lanes && !live.lanes)
        return memcpy(out, columns->lanes, live.count * sizeof *out);
    for (size_t i = 0; out && i < width; i++)
        for (uint64_t j = 0; j < live.count; j++)
            out[j * width + i] = column_at(columns[i], lane_at(live, j));
    return out;
}

static enum ending run_block(const struct block *block, struct code code, struct mask live)
{
    struct scope *scope = block->scope;
    enum ending ending = RAN;
    for (const struct instruction *at = code.start; ending == RAN && at < code.end; at++) {
        if (!meter_spend(scope->meter, COLUMN_STEPS, scope->error))
            return STOPPED;
        block->columns[IMMEDIATE] = (struct column){.first = at->number};
        switch (at->operation) {
        case OP_NUMBER:
        case OP_LOCAL:
            block->columns[at->r] = block->columns[at->a];
            break;
        case OP_IF:
        case OP_UNLESS:
            ending = run_if(block, at, live);
            at += at->length;
            break;
        case OP_FOR:
        case OP_EACH:
            ending = ending_of(run_inner_loop(block, at, live));
            at += at->length;
            break;
        case OP_OPTION:
            ending = ending_of(offer_options(block, at, live));
            break;
        case OP_APPEND:
            ending = ending_of(append_lanes(block, at, live));
            break;
        default:
            ending = compute_column(block, at, live);
        }
    }
    return ending;
}

/* Its first locals are the scope's. */
static bool open_block(struct block *block, struct scope *scope, unsigned nlocals)
{
    if (!buffer_reserve(&scope->blocks,
                        (scope->program->nloops + 1) * block_nbytes(scope->program))) {
        fail_memory(scope->error);
        return false;
    }
    *block = block_at(scope, scope->blocks.bytes);
    for (unsigned local = 0; local < nlocals; local++)
        block->columns[local] = (struct column){.first = scope->numbers[local]};
    return true;
}

bool run_in_blocks(struct scope *scope, const struct instruction *loop, struct rounds rounds)
{
    struct block block = {0};
    return open_block(&block, scope, loop->r) && run_rounds(block, loop, rounds);
}

bool run_across(struct scope *scope, struct code code, unsigned ncounters, size_t count)
{
    struct block block = {0};
    assert(count <= NLANES);
    if (!open_block(&block, scope, ncounters))
        return false;
    block.columns[ncounters - 1].step = 1;
    block.nlanes = count;
    return run_block(&block, code, (struct mask){NULL, count}) == RAN;
}
