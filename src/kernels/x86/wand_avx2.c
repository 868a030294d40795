#include "kernels/x86/avx2.h"

#include "kernels/templates/wand.h"

fused_fn *const wand_avx2 = wand_lines;
