#include "language/instructions.h"

#include <stddef.h>

#define N TYPE_NUMBER
#define A TYPE_ARRAY

/* clang-format off */
const struct operation_row operations[NOPERATIONS] = {
    [OP_NUMBER]      = {.result = N},
    [OP_VARIABLE]    = {.result = N},
    [OP_ARRAY]       = {.result = A},
    [OP_LOCAL]       = {.result = N},
    [OP_ITEM]        = {NULL,       LEVEL_FUNCTION,   N, A, N, 2},
    [OP_LEAST]       = {NULL,       LEVEL_FUNCTION,   N, A, 0, 0},
    [OP_GREATEST]    = {NULL,       LEVEL_FUNCTION,   N, A, 0, 0},
    [OP_COPY]        = {NULL,       LEVEL_FUNCTION,   A, A, 0, 0},
    [OP_SORT]        = {"sort",     LEVEL_FUNCTION,   A, A, 0, 0},
    [OP_DIVISORS]    = {"divisors", LEVEL_FUNCTION,   A, N, 0, 0},
    [OP_COUNT]       = {NULL,       LEVEL_FUNCTION,   N, N, 0, 0},
    [OP_NEGATE]      = {"-",        LEVEL_SIGN,       N, N, 0, 2},
    [OP_INVERT]      = {"~",        LEVEL_SIGN,       N, N, 0, 2},
    [OP_NOT]         = {"not",      LEVEL_NOT,        N, N, 0, 2},
    [OP_ABS]         = {"abs",      LEVEL_FUNCTION,   N, N, 0, 2},
    [OP_ISQRT]       = {"isqrt",    LEVEL_FUNCTION,   N, N, 0, 4},
    [OP_POPCOUNT]    = {"popcount", LEVEL_FUNCTION,   N, N, 0, 4},
    [OP_PRIME]       = {"prime",    LEVEL_FUNCTION,   N, N, 0, 4},
    [OP_MIN]         = {"min",      LEVEL_FUNCTION,   N, N, N, 2},
    [OP_MAX]         = {"max",      LEVEL_FUNCTION,   N, N, N, 2},
    [OP_GCD]         = {"gcd",      LEVEL_FUNCTION,   N, N, N, 4},
    [OP_ADD]         = {"+",        LEVEL_SUM,        N, N, N, 2},
    [OP_SUBTRACT]    = {"-",        LEVEL_SUM,        N, N, N, 2},
    [OP_MULTIPLY]    = {"*",        LEVEL_PRODUCT,    N, N, N, 2},
    [OP_DIVIDE]      = {"/",        LEVEL_PRODUCT,    N, N, N, 4},
    [OP_REMAINDER]   = {"%",        LEVEL_PRODUCT,    N, N, N, 4},
    [OP_SHIFT_LEFT]  = {"<<",       LEVEL_SHIFT,      N, N, N, 4},
    [OP_SHIFT_RIGHT] = {">>",       LEVEL_SHIFT,      N, N, N, 2},
    [OP_BIT_AND]     = {"&",        LEVEL_BIT_AND,    N, N, N, 2},
    [OP_BIT_OR]      = {"|",        LEVEL_BIT_OR,     N, N, N, 2},
    [OP_BIT_XOR]     = {"^",        LEVEL_BIT_XOR,    N, N, N, 2},
    [OP_EQUAL]       = {"==",       LEVEL_COMPARISON, N, N, N, 2},
    [OP_UNEQUAL]     = {"!=",       LEVEL_COMPARISON, N, N, N, 2},
    [OP_LESS]        = {"<",        LEVEL_COMPARISON, N, N, N, 2},
    [OP_AT_MOST]     = {"<=",       LEVEL_COMPARISON, N, N, N, 2},
    [OP_GREATER]     = {">",        LEVEL_COMPARISON, N, N, N, 2},
    [OP_AT_LEAST]    = {">=",       LEVEL_COMPARISON, N, N, N, 2},
    [OP_AND]         = {"and",      LEVEL_AND,        N, N, N, 2},
    [OP_OR]          = {"or",       LEVEL_OR,         N, N, N, 2},
};
/* clang-format on */
