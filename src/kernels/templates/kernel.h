/* The templates as one kernel. An instruction set's object includes its primitives, then this. */
#ifndef KERNELS_TEMPLATES_KERNEL_H
#define KERNELS_TEMPLATES_KERNEL_H

#include "kernels/templates/digits.h"
#include "kernels/templates/rows.h"
#include "kernels/templates/tidy.h"

bool scan_avx2(struct plain_text text, const struct fold *fold, struct strip *strip);

static const struct kernel this_kernel = {
    .span_digits = span_digits,
    .span_digits_back = span_digits_back,
    .fold_digits = fold_digits_scalar,
    .scan = SCAN,
    .merge = merge,
    .find_xor = find_xor,
    .tidy = tidy,
};

#endif
