#include "kernels/arm/neon.h"

#define SCAN scan_scalar
#include "kernels/templates/kernel.h"

const struct kernel *const kernel_neon = &this_kernel;
