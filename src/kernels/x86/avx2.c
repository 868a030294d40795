#include "kernels/x86/avx2.h"

#include "kernels/templates/kernel.h"
#include "kernels/templates/wand.h"

const struct kernel *const kernel_avx2 = &this_kernel;
fused_fn *const wand_avx2 = wand_lines;
