#include "kernels/x86/avx2.h"

#define SCAN scan_avx2
#include "kernels/templates/kernel.h"

const struct kernel *const kernel_avx2 = &this_kernel;
