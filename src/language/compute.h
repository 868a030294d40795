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

/* `a` and `b` are what its number registers hold. */
static inline __attribute__((always_inline)) bool
compute(struct scope *scope, const struct instruction *instruction, int64_t a, int64_t b)
{
    if (!is_arithmetic(instruction->operation))
        return operate_on_array(scope, instruction);
    return operate(instruction->operation, a, b, &scope->numbers[instruction->r], scope->meter) ||
           fail_arithmetic(scope, instruction, a, b);
}

#endif
