#include "kernels/x86/avx512.h"

#include "kernels/templates/wand.h"

fused_fn *const wand_avx512 = wand_lines;
