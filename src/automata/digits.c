#include "automata/digits.h"

#include <string.h>

uint128 digits_weight(struct digits digits, uint64_t place)
{
    struct prefix one = prefix_with(digits, (struct prefix){0}, 1);
    for (; place > 0 && one.value >> 120 == 0; place--)
        one = prefix_with(digits, one, 0);
    return one.value >> 120 ? 0 : (uint128)one.value;
}

static unsigned spell_fibonacci(uint128 number, uint8_t *out)
{
    uint128 weights[MAX_DIGITS];
    unsigned length = 0;
    for (uint128 weight = 1; weight <= number; length++) {
        weights[length] = weight;
        weight += length ? weights[length - 1] : 1;
    }
    for (unsigned place = length; place-- > 0;) {
        out[place] = number >= weights[place];
        number -= out[place] ? weights[place] : 0;
    }
    return length;
}

unsigned digits_spell(struct digits digits, uint128 number, uint8_t out[MAX_DIGITS])
{
    unsigned length = 0;
    memset(out, 0, MAX_DIGITS);
    if (digits.is_fibonacci)
        return spell_fibonacci(number, out);
    for (; number >> 64; number /= digits.radix)
        out[length++] = (uint8_t)(number % digits.radix);
    for (uint64_t rest = (uint64_t)number; digits.radix == 2 && rest; rest /= 2)
        out[length++] = rest % 2;
    for (uint64_t rest = (uint64_t)number; digits.radix > 2 && rest; rest /= digits.radix)
        out[length++] = (uint8_t)(rest % digits.radix);
    return length;
}
