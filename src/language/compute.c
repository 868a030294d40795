#include "language/compute.h"

#include <inttypes.h>

bool fail_arithmetic(const struct scope *scope, const struct instruction *instruction, int64_t a,
                     int64_t b)
{
    enum operation operation = instruction->operation;
    const char *fault = "overflow: the result is not between -2^63 and 2^63 - 1";
    if (operation == OP_COUNT)
        return fail_count(scope, instruction->expression, a);
    if ((operation == OP_DIVIDE || operation == OP_REMAINDER) && b == 0)
        fault = "division by zero; guard it with if";
    else if ((operation == OP_SHIFT_LEFT || operation == OP_SHIFT_RIGHT) && b < 0)
        fault = "a shift by less than 0; guard it with if";
    else if (operation == OP_ISQRT || operation == OP_POPCOUNT)
        fault = "this function takes no number below 0; guard it with if";
    return fail_in(scope, instruction->expression->place, "%s", fault);
}

bool fail_unset(const struct scope *scope, const struct instruction *load)
{
    return fail_in(scope, load->expression->place,
                   "%s has no value here; give it one before, with read or let",
                   load->expression->name);
}

bool fail_index(const struct scope *scope, const struct instruction *item, int64_t index)
{
    size_t count = scope->arrays[item->a].array.count;
    return fail_in(scope, item->expression->place,
                   "the index %" PRId64
                   " is out of range; the array has %zu number%s, counted from 1",
                   index, count, count == 1 ? "" : "s");
}

static bool pick_item(struct scope *scope, const struct instruction *item, struct array array)
{
    int64_t index = scope->numbers[item->b];
    return (uint64_t)index - 1 < array.count
               ? give(&scope->numbers[item->r], array.items[index - 1])
               : fail_index(scope, item, index);
}

static bool pick_extreme(struct scope *scope, const struct instruction *instruction,
                         struct array array)
{
    if (array.count == 0)
        return fail_in(scope, instruction->expression->place,
                       "an empty array has no least or greatest number; guard it with if");
    const bool is_least = instruction->operation == OP_LEAST;
    int64_t best = array.items[0];
    for (size_t i = 1; i < array.count; i++)
        best = (is_least ? array.items[i] < best : array.items[i] > best) ? array.items[i] : best;
    meter_charge(scope->meter, 2 * array.count);
    return give(&scope->numbers[instruction->r], best);
}

static bool copy(struct scope *scope, struct value *to, struct array array)
{
    meter_charge(scope->meter, array.count);
    to->digits.nbytes = 0;
    return value_set_array(to, array) || fail_memory(scope->error);
}

static bool sort(struct scope *scope, struct value *to, struct array array)
{
    if (!copy(scope, to, array))
        return false;
    sort_integers(buffer_items(&to->store), array.count);
    meter_charge(scope->meter, 12 * array.count * highest_bit(array.count | 1));
    return true;
}

static bool divisors(struct scope *scope, struct value *to, int64_t n)
{
    bool listed = list_divisors(n < 0 ? 0 : (uint64_t)n, &to->store, scope->meter);
    value_use_store(to);
    return listed || fail_memory(scope->error);
}

bool operate_on_array(struct scope *scope, const struct instruction *instruction)
{
    struct value *result = &scope->arrays[instruction->r];
    struct array array = scope->arrays[instruction->a].array;
    switch (instruction->operation) {
    case OP_ARRAY:
        result->array = scope->values[instruction->slot].array;
        return scope->values[instruction->slot].is_set || fail_unset(scope, instruction);
    case OP_ITEM:
        return pick_item(scope, instruction, array);
    case OP_SET_ARRAY:
        return copy(scope, &scope->values[instruction->slot], array);
    case OP_COPY:
        return copy(scope, result, array);
    case OP_SORT:
        return sort(scope, result, array);
    case OP_DIVISORS:
        return divisors(scope, result, scope->numbers[instruction->a]);
    default:
        return pick_extreme(scope, instruction, array);
    }
}
