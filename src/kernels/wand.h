/* Whole lines of four counters, straight to the outcomes of the wand. */
#ifndef KERNELS_WAND_H
#define KERNELS_WAND_H

#include "kernels/kernel.h"

/* NULL where the general kernel is faster. */
fused_fn *wand_kernel_for(enum isa isa);

#endif
