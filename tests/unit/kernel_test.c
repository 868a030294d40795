#include "kernels/dispatch.h"
#include "kernels/wand.h"
#include "oracle.h"

enum { TEXT_NBYTES = 9000 };

static const struct kernel *kernel_of(void **state)
{
    enum isa isa = *(const enum isa *)*state;
    if (!machine_has(isa))
        skip();
    return kernel_for(isa);
}

static void folds_match_gmp(void **state)
{
    static const uint32_t moduli[] = {1, 2, 6, 7, 1000, 8265820, 1999999973, (1U << 31) - 1};
    const struct kernel *kernel = kernel_of(state);
    struct random random = {1};
    char digits[1200] = "";
    mpz_t number;
    mpz_init(number);
    for (size_t ndigits = 1; ndigits < sizeof digits; ndigits++) {
        for (size_t i = 0; i < ndigits; i++)
            digits[i] = (char)pick(&random, ndigits % 3 ? '0' : '9', '9');
        mpz_set_str(number, digits, 10);
        for (size_t m = 0; m < COUNT_OF(moduli); m++) {
            struct fold fold = {0};
            fold_set(&fold, moduli[m]);
            size_t cut = pick(&random, 0, ndigits);
            uint64_t front = kernel->fold_digits(&fold, 0, digits, cut);
            uint64_t back = kernel->fold_digits(&fold, 0, digits + cut, ndigits - cut);
            uint64_t expected = mpz_fdiv_ui(number, moduli[m]);
            assert_int_equal(kernel->fold_digits(&fold, front, digits + cut, ndigits - cut),
                             expected);
            assert_int_equal(fold_join(&fold, front, back, ndigits - cut), expected);
        }
    }
    mpz_clear(number);
}

static bool scans(const struct kernel *kernel, struct plain_text text)
{
    static uint64_t numbers[TEXT_NBYTES];
    static uint32_t line_ends[TEXT_NBYTES];
    struct fold fold = {0};
    fold_set(&fold, 6);
    return kernel->scan(text, &fold, &(struct strip){numbers, line_ends, 0, 0, 0});
}

static bool fuses(fused_fn *fused, struct plain_text text)
{
    static uint8_t wins[TEXT_NBYTES];
    return fused && fused(text, &(struct outcomes){wins, 0, 0});
}

static void every_byte_is_validated(void **state)
{
    const struct kernel *kernel = kernel_of(state);
    fused_fn *fused = wand_kernel_for(*(const enum isa *)*state);
    static char padded[KERNEL_LOOKBEHIND + TEXT_NBYTES];
    char *bytes = padded + KERNEL_LOOKBEHIND;
    int nbytes = snprintf(bytes, TEXT_NBYTES, "1 22 333 4\r\n5 6 7 %0700d\n9 10 11 12\n", 8);
    struct plain_text text = {bytes, (size_t)nbytes, ' '};
    assert_true(scans(kernel, text));
    assert_true(fuses(fused, text) || !fused);
    for (int i = 1; i < nbytes - 1; i++) {
        char good = bytes[i];
        for (int byte = 0; byte < 256; byte++) {
            bytes[i] = (char)byte;
            if (byte == 0 || !strchr("0123456789 \t\r\n", byte))
                require(!scans(kernel, text) && !fuses(fused, text), "byte %d at %d\n", byte, i);
        }
        bytes[i] = good;
    }
}

TEST(decimals_match_printf)
{
    struct random random = {2};
    for (int i = 0; i < 100000; i++) {
        uint64_t n = random_next(&random) >> (i % 64);
        if (i < 3 * DECIMAL_MAX_DIGITS)
            n = powers_of_ten[i / 3] + (uint64_t)(i % 3) - 1;
        char got[DECIMAL_MAX_DIGITS + 1];
        char expected[DECIMAL_MAX_DIGITS + 1];
        *decimal_put(got, n) = 0;
        snprintf(expected, sizeof expected, "%" PRIu64, n);
        assert_string_equal(got, expected);
        uint64_t divisor = (random_next(&random) >> (33 + i % 31)) + 1;
        assert_int_equal(remainder_by(divisor_of(divisor), n), n % divisor);
    }
}

int main(void)
{
    static enum isa scalar = ISA_SCALAR;
    static enum isa avx2 = ISA_AVX2;
    const struct CMUnitTest tests[] = {
        {"scalar_folds_match_gmp", folds_match_gmp, NULL, NULL, &scalar},
        {"avx2_folds_match_gmp", folds_match_gmp, NULL, NULL, &avx2},
        {"scalar_validates_every_byte", every_byte_is_validated, NULL, NULL, &scalar},
        {"avx2_validates_every_byte", every_byte_is_validated, NULL, NULL, &avx2},
        cmocka_unit_test(decimals_match_printf),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
