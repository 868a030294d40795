#include "kernels/wand.h"

#include "kernels/scalar.h"

extern fused_fn *const wand_avx2, *const wand_avx512, *const wand_neon;

/* Adds up the digits at `at`, and returns their end. '0' is a multiple of 3 and can stay in. */
static inline const char *add_digits(const char *at, const char *end, uint64_t *sum)
{
    for (; end - at >= 8 && word_is_digits(load_word(at)); at += 8)
        *sum += (load_word(at) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56;
    for (; is_digit(*at); at++)
        *sum += (uint64_t)*at;
    return at;
}

/* The player to move wins when (a + c) mod 2 differs from (b + d) mod 3. */
static bool wand_scalar(struct plain_text text, struct outcomes *lines)
{
    const char *end = text.bytes + text.nbytes;
    size_t count = 0;
    uint64_t nbreaks = 0;
    for (const char *at = text.bytes; at < end;) {
        uint64_t last_digits = 0;
        uint64_t digit_sum = 0;
        for (int counter = 0; counter < 4; counter++) {
            uint64_t sum = 0;
            at = add_digits(at, end, &sum);
            if (counter % 2)
                digit_sum += sum;
            else
                last_digits += (uint64_t)at[-1];
            uint64_t nbreaks_before = nbreaks;
            at = skip_gap(at, end, text.separator, &nbreaks);
            bool line_ends = nbreaks != nbreaks_before;
            if (!at || line_ends != (counter == 3))
                return false;
        }
        lines->wins[count++] = last_digits % 2 != digit_sum % 3;
    }
    lines->count = count;
    lines->nbreaks = nbreaks;
    return true;
}

fused_fn *wand_kernel_for(enum isa isa)
{
    switch (machine_isa(isa)) {
#ifdef __x86_64__
    case ISA_AVX2:
        return machine_has_fast_pext() ? wand_avx2 : NULL;
    case ISA_AVX512:
        return wand_avx512;
#endif
#ifdef __aarch64__
    case ISA_NEON:
        return wand_neon;
#endif
    default:
        return wand_scalar;
    }
}
