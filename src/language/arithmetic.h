/* What each operator and function does to whole numbers. */
#ifndef LANGUAGE_ARITHMETIC_H
#define LANGUAGE_ARITHMETIC_H

#include "language/instructions.h"
#include "language/number_theory.h"

static inline bool give(int64_t *result, int64_t n)
{
    *result = n;
    return true;
}

static inline bool divide_down(int64_t a, int64_t b, int64_t *result)
{
    return b != 0 && (a != INT64_MIN || b != -1) &&
           give(result, a / b - (a % b != 0 && (a < 0) != (b < 0)));
}

static inline bool remainder_down(int64_t a, int64_t b, int64_t *result)
{
    int64_t rest = b == 0 || b == -1 ? 0 : a % b;
    return b != 0 && give(result, rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest);
}

static inline bool shift_left(int64_t a, int64_t b, int64_t *result)
{
    *result = (int64_t)((uint64_t)a << (b & 63));
    return b >= 0 && (a == 0 || (b < 64 && *result >> b == a));
}

/* False if the result is not defined, or does not fit. A function of one number ignores `b`. The
 * meter is for those whose cost depends on their numbers. */
static inline __attribute__((always_inline)) bool
operate(enum operation operation, int64_t a, int64_t b, int64_t *result, struct meter *meter)
{
    /* clang-format off */
    switch (operation) {
    case OP_COUNT:       return give(result, a) && a >= 0;
    case OP_NEGATE:      return !__builtin_sub_overflow(0, a, result);
    case OP_INVERT:      return give(result, ~a);
    case OP_NOT:         return give(result, !a);
    case OP_ABS:         return !__builtin_add_overflow(magnitude_of(a), 0, result);
    case OP_ISQRT:       return a >= 0 && give(result, (int64_t)square_root((uint64_t)a, meter));
    case OP_POPCOUNT:    return a >= 0 && give(result, count_bits((uint64_t)a));
    case OP_PRIME:       return give(result, a > 0 && is_prime((uint64_t)a, meter));
    case OP_ADD:         return !__builtin_add_overflow(a, b, result);
    case OP_SUBTRACT:    return !__builtin_sub_overflow(a, b, result);
    case OP_MULTIPLY:    return !__builtin_mul_overflow(a, b, result);
    case OP_DIVIDE:      return divide_down(a, b, result);
    case OP_REMAINDER:   return remainder_down(a, b, result);
    case OP_SHIFT_LEFT:  return shift_left(a, b, result);
    case OP_SHIFT_RIGHT: return b >= 0 && give(result, a >> (b < 63 ? b : 63));
    case OP_BIT_AND:     return give(result, a & b);
    case OP_BIT_OR:      return give(result, a | b);
    case OP_BIT_XOR:     return give(result, a ^ b);
    case OP_EQUAL:       return give(result, a == b);
    case OP_UNEQUAL:     return give(result, a != b);
    case OP_LESS:        return give(result, a < b);
    case OP_AT_MOST:     return give(result, a <= b);
    case OP_GREATER:     return give(result, a > b);
    case OP_AT_LEAST:    return give(result, a >= b);
    case OP_MIN:         return give(result, a < b ? a : b);
    case OP_MAX:         return give(result, a > b ? a : b);
    case OP_AND:         return give(result, (a != 0) & (b != 0));
    case OP_OR:          return give(result, (a | b) != 0);
    case OP_GCD:
        return !__builtin_add_overflow(common_divisor(magnitude_of(a), magnitude_of(b), meter), 0,
                                       result);
    default:             return false;
    }
    /* clang-format on */
}

#endif
