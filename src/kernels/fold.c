#include "kernels/fold.h"

#include "base/strings/decimal.h"

static void set_row_weights(struct fold *fold)
{
    const uint64_t row_factor = fold->weights[FOLD_BLOCK_GROUPS - FOLD_ROW_NDIGITS / 8];
    uint64_t weight = fold->weights[FOLD_BLOCK_GROUPS];
    for (size_t i = FOLD_MAX_ROWS + 1; i-- > 0;) {
        fold->row_weights[i] = (uint32_t)(weight << 16 | remainder_by(fold->modulus, 100 * weight));
        weight = remainder_by(fold->modulus, weight * row_factor);
    }
}

void fold_set(struct fold *fold, uint64_t modulus)
{
    if (fold->modulus.value == modulus)
        return;
    *fold = (struct fold){0};
    if (modulus == 0)
        return;
    fold->modulus = divisor_of(modulus);
    fold->zero = (LEAST_STAND_IN / modulus + 1) * modulus;
    uint64_t weight = 1 % modulus;
    for (size_t i = FOLD_BLOCK_GROUPS + 1; i-- > 0;) {
        fold->weights[i] = weight;
        weight = weight * powers_of_ten[8] % modulus;
    }
    if (fold_is_small(fold))
        set_row_weights(fold);
}

uint64_t fold_join(const struct fold *fold, uint64_t front, uint64_t back, uint64_t back_ndigits)
{
    const uint64_t modulus = fold->modulus.value;
    for (uint128 power = 10; back_ndigits > 0; back_ndigits /= 2) {
        if (back_ndigits % 2)
            front = (uint64_t)(front * power % modulus);
        power = power * power % modulus;
    }
    return remainder_by(fold->modulus, front + back);
}

/* The value of the first ndigits % 8 digits. */
static uint64_t odd_digits_value(const char *digits, size_t ndigits)
{
    if (ndigits >= 8)
        return group_value(load_word(digits) << 1 << (63 - 8 * (ndigits % 8)));
    uint64_t value = 0;
    for (size_t i = 0; i < ndigits; i++)
        value = 10 * value + (uint64_t)(digits[i] - '0');
    return value;
}

static uint64_t fold_wide(uint64_t modulus, uint128 residue, const char *digits, size_t ndigits)
{
    residue = (residue * powers_of_ten[ndigits % 8] + odd_digits_value(digits, ndigits)) % modulus;
    for (size_t i = ndigits % 8; i < ndigits; i += 8)
        residue = (residue * powers_of_ten[8] + group_value(load_word(digits + i))) % modulus;
    return (uint64_t)residue;
}

uint64_t fold_digits_scalar(const struct fold *fold, uint64_t residue, const char *digits,
                            size_t ndigits)
{
    if (fold_is_wide(fold))
        return fold_wide(fold->modulus.value, residue, digits, ndigits);
    residue = residue * powers_of_ten[ndigits % 8] + odd_digits_value(digits, ndigits);
    residue = remainder_by(fold->modulus, residue);
    digits += ndigits % 8;
    for (size_t left = ndigits / 8; left > 0;) {
        size_t ngroups = smaller(left, FOLD_BLOCK_GROUPS);
        const uint64_t *weight = &fold->weights[FOLD_BLOCK_GROUPS - ngroups];
        uint64_t sum = residue * *weight++;
        for (size_t i = 0; i < ngroups; i++, digits += 8)
            sum += group_value(load_word(digits)) * weight[i];
        residue = remainder_by(fold->modulus, sum);
        left -= ngroups;
    }
    return residue;
}

static bool exact_value(const char *digits, size_t ndigits, uint64_t *number)
{
    uint128 value = odd_digits_value(digits, ndigits);
    for (size_t i = ndigits % 8; i < ndigits; i += 8)
        value = value * powers_of_ten[8] + group_value(load_word(digits + i));
    *number = (uint64_t)value;
    return value <= UINT64_MAX;
}

bool fold_number(const struct fold *fold, fold_digits_fn *fold_digits, const char *digits,
                 size_t ndigits, uint64_t *number)
{
    while (ndigits > DECIMAL_MAX_DIGITS && *digits == '0') {
        digits++;
        ndigits--;
    }
    if (ndigits <= DECIMAL_MAX_DIGITS && exact_value(digits, ndigits, number))
        return true;
    if (fold->modulus.value == 0)
        return false;
    *number = fold->zero + fold_digits(fold, 0, digits, ndigits);
    return true;
}
