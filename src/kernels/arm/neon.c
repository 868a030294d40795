#include "kernels/arm/neon.h"

#include "kernels/templates/kernel.h"
#include "kernels/templates/wand.h"

const struct kernel *const kernel_neon = &this_kernel;
fused_fn *const wand_neon = wand_lines;
