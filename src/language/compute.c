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
