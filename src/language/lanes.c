#include "language/lanes.h"

#include "language/arithmetic.h"

/* Each call with a constant operation becomes two loops of its own.
 */
static inline __attribute__((always_inline)) bool each_lane(enum operation operation,
                                                            const int64_t *a, const int64_t *b,
                                                            int64_t same, size_t count,
                                                            int64_t *restrict out)
{
    bool fits = true;
    if (b) {
#pragma GCC unroll 4
        for (size_t i = 0; i < count; i++)
            fits &= operate(operation, a[i], b[i], &out[i], NULL);
    } else {
#pragma GCC unroll 4
        for (size_t i = 0; i < count; i++)
            fits &= operate(operation, a[i], same, &out[i], NULL);
    }
    return fits;
}

/* Not every processor's vectors can compare 64 bits, but all can do this. */
static inline __attribute__((always_inline)) bool match_lanes(bool wants_equal, const int64_t *a,
                                                              const int64_t *b, int64_t same,
                                                              size_t count, int64_t *restrict out)
{
#pragma GCC unroll 2
    for (size_t i = 0; i < count; i++) {
        const uint64_t difference = (uint64_t)(a[i] ^ (b ? b[i] : same));
        out[i] = (int64_t)((difference | -difference) >> 63 ^ wants_equal);
    }
    return true;
}

/* By a reciprocal, which is exact where all numbers are from 0 to 2^31 - 1. */
static inline __attribute__((always_inline)) bool divide_lanes(bool wants_rest, const int64_t *a,
                                                               int64_t divisor, size_t count,
                                                               int64_t *restrict out)
{
    if (divisor <= 0 || divisor > INT32_MAX)
        return false;
    const unsigned shift = 31 + highest_bit(2 * (uint64_t)divisor - 1);
    const uint64_t reciprocal = (UINT64_C(1) << shift) / (uint64_t)divisor + 1;
    uint64_t bits = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        const uint64_t n = (uint64_t)a[i];
        const uint64_t quotient = n * reciprocal >> shift;
        out[i] = (int64_t)(wants_rest ? n - quotient * (uint64_t)divisor : quotient);
        bits |= n;
    }
    return bits <= INT32_MAX;
}

bool operate_on_all(enum operation operation, const int64_t *a, const int64_t *b, int64_t same,
                    size_t count, int64_t *restrict out)
{
    /* clang-format off */
    switch (operation) {
    case OP_NOT:         return each_lane(OP_NOT, a, b, same, count, out);
    case OP_ABS:         return each_lane(OP_ABS, a, b, same, count, out);
    case OP_MIN:         return each_lane(OP_MIN, a, b, same, count, out);
    case OP_MAX:         return each_lane(OP_MAX, a, b, same, count, out);
    case OP_ADD:         return each_lane(OP_ADD, a, b, same, count, out);
    case OP_SUBTRACT:    return each_lane(OP_SUBTRACT, a, b, same, count, out);
    case OP_MULTIPLY:    return each_lane(OP_MULTIPLY, a, b, same, count, out);
    case OP_SHIFT_RIGHT: return each_lane(OP_SHIFT_RIGHT, a, b, same, count, out);
    case OP_BIT_AND:     return each_lane(OP_BIT_AND, a, b, same, count, out);
    case OP_BIT_OR:      return each_lane(OP_BIT_OR, a, b, same, count, out);
    case OP_BIT_XOR:     return each_lane(OP_BIT_XOR, a, b, same, count, out);
    case OP_EQUAL:       return match_lanes(true, a, b, same, count, out);
    case OP_UNEQUAL:     return match_lanes(false, a, b, same, count, out);
    case OP_LESS:        return each_lane(OP_LESS, a, b, same, count, out);
    case OP_AT_MOST:     return each_lane(OP_AT_MOST, a, b, same, count, out);
    case OP_GREATER:     return each_lane(OP_GREATER, a, b, same, count, out);
    case OP_AT_LEAST:    return each_lane(OP_AT_LEAST, a, b, same, count, out);
    case OP_AND:         return each_lane(OP_AND, a, b, same, count, out);
    case OP_OR:          return each_lane(OP_OR, a, b, same, count, out);
    case OP_DIVIDE:      return !b && divide_lanes(false, a, same, count, out);
    case OP_REMAINDER:   return !b && divide_lanes(true, a, same, count, out);
    default:             return false;
    }
    /* clang-format on */
}

int64_t tally(struct array array, int64_t number, struct meter *meter)
{
    uint64_t nothers = 0;
    for (size_t i = 0; i < array.count; i++) {
        const uint64_t difference = (uint64_t)(array.items[i] ^ number);
        nothers += (difference | -difference) >> 63;
    }
    meter_charge(meter, array.count);
    return (int64_t)(array.count - nothers);
}

/* Only characters and the like have a place in the table. */
void tally_lanes(struct array array, const int64_t *numbers, size_t count, int64_t *restrict out,
                 struct meter *meter)
{
    int64_t counts[128] = {0};
    for (size_t i = 0; i < array.count; i++)
        if ((uint64_t)array.items[i] < COUNT_OF(counts))
            counts[array.items[i]]++;
    meter_charge(meter, COUNT_OF(counts) + 2 * array.count);
    for (size_t i = 0; i < count; i++)
        out[i] = (uint64_t)numbers[i] < COUNT_OF(counts) ? counts[numbers[i]]
                                                         : tally(array, numbers[i], meter);
}
