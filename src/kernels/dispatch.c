#include "kernels/dispatch.h"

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
