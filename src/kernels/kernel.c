#include "kernels/kernel.h"

#include "kernels/scalar.h"

extern const struct kernel *const kernel_avx2, *const kernel_avx512, *const kernel_neon;

const struct kernel *kernel_for(enum isa isa)
{
    switch (machine_isa(isa)) {
#ifdef __x86_64__
    case ISA_AVX2:
        return kernel_avx2;
    case ISA_AVX512:
        return kernel_avx512;
#endif
#ifdef __aarch64__
    case ISA_NEON:
        return kernel_neon;
#endif
    default:
        return &kernel_scalar;
    }
}

const char *kernel_fold_run(const struct kernel *kernel, const struct fold *fold, uint64_t *residue,
                            const char *at, const char *end)
{
    /* Short steps, so that the fold finds in cache what the span has just read. */
    const size_t step_nbytes = 4096;
    size_t ndigits = 0;
    do {
        ndigits = kernel->span_digits(at, smaller((size_t)(end - at), step_nbytes));
        *residue = kernel->fold_digits(fold, *residue, at, ndigits);
        at += ndigits;
    } while (ndigits == step_nbytes);
    return at;
}
