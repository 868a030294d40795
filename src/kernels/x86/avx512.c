#include "kernels/x86/avx512.h"

#include "kernels/templates/kernel.h"
#include "kernels/templates/wand.h"

const struct kernel *const kernel_avx512 = &this_kernel;
fused_fn *const wand_avx512 = wand_lines;
