#include "kernels/arm/neon.h"

#include "kernels/templates/wand.h"

fused_fn *const wand_neon = wand_lines;
