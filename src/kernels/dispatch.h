#ifndef KERNELS_DISPATCH_H
#define KERNELS_DISPATCH_H

#include "kernels/kernel.h"

const struct kernel *kernel_for(enum isa isa);

#endif
