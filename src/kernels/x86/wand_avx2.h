#ifndef KERNELS_X86_WAND_AVX2_H
#define KERNELS_X86_WAND_AVX2_H

#include "kernels/kernel.h"

fused_fn wand_avx2;

#endif
