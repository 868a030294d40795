/* Does one instruction that computes a value, for one round. */
#ifndef LANGUAGE_COMPUTE_H
#define LANGUAGE_COMPUTE_H

#include "language/arithmetic.h"
#include "language/arrays.h"

enum { INSTRUCTION_STEPS = 5 };

bool fail_arithmetic(const struct scope *scope, const struct instruction *instruction, int64_t a,
                     int64_t b);
bool fail_index(const struct scope *scope, const struct instruction *item, int64_t index);
bool fail_unset(const struct scope *scope, const struct instruction *load);

static inline bool load_number(struct scope *scope, const struct instruction *load)
{
    const struct value *value = &scope->values[load->slot];
    scope->numbers[load->r] = value->number;
    return value->is_set || fail_unset(scope, load);
}

static inline bool load_array(struct scope *scope, const struct instruction *load)
{
    const struct value *value = &scope->values[load->slot];
    scope->arrays[load->r].array = value->array;
    return value->is_set || fail_unset(scope, load);
}

static inline bool pick_item(struct scope *scope, const struct instruction *item, int64_t index)
{
    const struct array array = scope->arrays[item->a].array;
    return (uint64_t)index - 1 < array.count
               ? give(&scope->numbers[item->r], array.items[index - 1])
               : fail_index(scope, item, index);
}

/* `a` and `b` are what its number registers hold. */
static inline __attribute__((always_inline)) bool
compute(struct scope *scope, const struct instruction *instruction, int64_t a, int64_t b)
{
    if (instruction->operation == OP_ITEM)
        return pick_item(scope, instruction, b);
    if (instruction->operation == OP_ARRAY)
        return load_array(scope, instruction);
    if (instruction->operation == OP_LENGTH)
        return give(&scope->numbers[instruction->r],
                    (int64_t)scope->arrays[instruction->a].array.count);
    if (!is_arithmetic(instruction->operation))
        return operate_on_array(scope, instruction);
    return operate(instruction->operation, a, b, &scope->numbers[instruction->r], scope->meter) ||
           fail_arithmetic(scope, instruction, a, b);
}

#endif
