#include "games/custom/columns.h"

bool is_linear_in(const struct expression *expression, uint32_t local)
{
    const struct expression *left = expression->left;
    const struct expression *right = expression->right;
    if (!(expression->locals & local) || expression->operation == OP_LOCAL)
        return true;
    if (expression->operation == OP_NEGATE)
        return is_linear_in(left, local);
    return (expression->operation == OP_ADD || expression->operation == OP_SUBTRACT ||
            (expression->operation == OP_MULTIPLY && !(left->locals & right->locals & local))) &&
           is_linear_in(left, local) && is_linear_in(right, local);
}

static bool stays_linear(enum operation operation, struct column a, struct column b)
{
    return !a.lanes && !b.lanes &&
           (operation == OP_ADD || operation == OP_SUBTRACT || operation == OP_NEGATE ||
            (operation == OP_MULTIPLY && (a.step == 0 || b.step == 0)));
}

/* What is linear overflows at one of its ends, if at all. */
static bool operate_on_ends(enum operation operation, struct column a, struct column b,
                            uint64_t count, struct column *result)
{
    int64_t second = 0;
    int64_t last = 0;
    result->lanes = NULL;
    return operate(operation, a.first, b.first, &result->first) &&
           operate(operation, column_at(a, count > 1), column_at(b, count > 1), &second) &&
           operate(operation, column_at(a, count - 1), column_at(b, count - 1), &last) &&
           !__builtin_sub_overflow(second, result->first, &result->step);
}

static const int64_t *spread(struct column column, uint64_t count, int64_t *room)
{
    if (column.lanes)
        return column.lanes;
    for (uint64_t i = 0; i < count; i++)
        room[i] = column_at(column, i);
    return room;
}

/* Each call with a constant operation becomes a loop of its own. */
static inline __attribute__((always_inline)) bool
each_lane(enum operation operation, const int64_t *a, const int64_t *b, size_t count, int64_t *out)
{
    bool fits = true;
    for (size_t i = 0; i < count; i++) {
        int64_t result = 0;
        fits &= operate(operation, a[i], b[i], &result);
        out[i] = result;
    }
    return fits;
}

static bool operate_on_lanes(enum operation operation, const int64_t *a, const int64_t *b,
                             size_t count, int64_t *out)
{
    switch (operation) {
    case OP_ADD:
        return each_lane(OP_ADD, a, b, count, out);
    case OP_SUBTRACT:
        return each_lane(OP_SUBTRACT, a, b, count, out);
    case OP_MULTIPLY:
        return each_lane(OP_MULTIPLY, a, b, count, out);
    case OP_MIN:
        return each_lane(OP_MIN, a, b, count, out);
    case OP_BIT_AND:
        return each_lane(OP_BIT_AND, a, b, count, out);
    default:
        return each_lane(operation, a, b, count, out);
    }
}

static bool gather(const struct block *block, const struct expression *item,
                   int64_t (*room)[BLOCK_NLANES], struct column *result)
{
    struct column indexes;
    struct array array;
    if (item->operation != OP_ITEM || item->left->operation != OP_ARRAY ||
        !evaluate_array(block->scope, item->left, NULL, &array) ||
        !evaluate_column(block, item->right, room, &indexes))
        return false;
    for (uint64_t i = 0; i < block->count; i++) {
        uint64_t index = (uint64_t)column_at(indexes, i) - 1;
        if (index >= array.count)
            return false;
        (*room)[i] = array.items[index];
    }
    result->lanes = *room;
    return true;
}

bool evaluate_column(const struct block *block, const struct expression *expression,
                     int64_t (*room)[BLOCK_NLANES], struct column *result)
{
    enum operation operation = expression->operation;
    struct column a = {0};
    struct column b = {0};
    *result = (struct column){0};
    if (!(expression->locals & block->local))
        return evaluate_number(block->scope, expression, &result->first);
    if (operation == OP_LOCAL) {
        *result = block->column;
        return true;
    }
    if (!room || room + 1 >= block->end)
        return false;
    if (operation < OP_NEGATE)
        return gather(block, expression, room, result);
    if (!evaluate_column(block, expression->left, room, &a) ||
        (expression->right && !evaluate_column(block, expression->right, room + 1, &b)))
        return false;
    if (stays_linear(operation, a, b))
        return operate_on_ends(operation, a, b, block->count, result);
    block->scope->nsteps += 2 + block->count * operation_cost(operation) / 2;
    result->lanes = *room;
    return operate_on_lanes(operation, spread(a, block->count, room[0]),
                            spread(b, block->count, room[1]), block->count, *room);
}
