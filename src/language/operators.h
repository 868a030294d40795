/* What each operator and function does to whole numbers. */
#ifndef LANGUAGE_OPERATORS_H
#define LANGUAGE_OPERATORS_H

#include "language/number_theory.h"

enum operation {
    OP_NUMBER,
    OP_VARIABLE,
    OP_LOCAL,
    OP_ITEM,
    OP_LEAST,
    OP_GREATEST,
    /* From here on, `operate` does them. */
    OP_NEGATE,
    OP_INVERT,
    OP_NOT,
    OP_ABS,
    OP_ISQRT,
    OP_POPCOUNT,
    OP_PRIME,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,
    OP_BIT_AND,
    OP_BIT_OR,
    OP_BIT_XOR,
    OP_EQUAL,
    OP_UNEQUAL,
    OP_LESS,
    OP_AT_MOST,
    OP_GREATER,
    OP_AT_LEAST,
    OP_MIN,
    OP_MAX,
    OP_GCD,
    OP_AND,
    OP_OR,
    /* These give arrays. */
    OP_ARRAY,
    OP_DIVISORS,
    OP_SORT
};

static inline uint64_t magnitude_of(int64_t n)
{
    return n < 0 ? -(uint64_t)n : (uint64_t)n;
}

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

/* False if the result is not defined, or does not fit. A function of one number ignores `b`. */
static inline __attribute__((always_inline)) bool operate(enum operation operation, int64_t a,
                                                          int64_t b, int64_t *result)
{
    /* clang-format off */
    switch (operation) {
    case OP_NEGATE:      return !__builtin_sub_overflow(0, a, result);
    case OP_INVERT:      return give(result, ~a);
    case OP_NOT:         return give(result, !a);
    case OP_ABS:         return !__builtin_add_overflow(magnitude_of(a), 0, result);
    case OP_ISQRT:       return a >= 0 && give(result, (int64_t)square_root((uint64_t)a));
    case OP_POPCOUNT:    return a >= 0 && give(result, count_bits((uint64_t)a));
    case OP_PRIME:       return give(result, a > 0 && is_prime((uint64_t)a));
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
    case OP_AND:         return give(result, a && b);
    case OP_OR:          return give(result, a || b);
    case OP_GCD:
        return !__builtin_add_overflow(common_divisor(magnitude_of(a), magnitude_of(b)), 0, result);
    default:             return false;
    }
    /* clang-format on */
}

/* Roughly how many plain operations this one costs. */
static inline unsigned operation_cost(enum operation operation)
{
    return operation == OP_PRIME ? 200 : operation == OP_GCD || operation == OP_ISQRT ? 20 : 1;
}

#endif
