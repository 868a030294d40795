#include "kernels/x86/avx2.h"

#include "kernels/templates/kernel.h"

const struct kernel *const kernel_avx2 = &this_kernel;
