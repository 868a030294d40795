#include "kernels/x86/avx512.h"

#include "kernels/templates/kernel.h"

const struct kernel *const kernel_avx512 = &this_kernel;
