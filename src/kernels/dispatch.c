#include "kernels/dispatch.h"

#include "kernels/scalar.h"

extern const struct kernel kernel_avx2;

const struct kernel *kernel_for(enum isa isa)
{
    switch (machine_isa(isa)) {
#ifdef __x86_64__
    case ISA_AVX2:
        return &kernel_avx2;
#endif
    default:
        return &kernel_scalar;
    }
}
