#include "kernels/arm/neon.h"

#include "kernels/templates/kernel.h"

const struct kernel *const kernel_neon = &this_kernel;
