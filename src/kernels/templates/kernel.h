/* The templates as one kernel. An instruction set's object includes its primitives, then this. */
#ifndef KERNELS_TEMPLATES_KERNEL_H
#define KERNELS_TEMPLATES_KERNEL_H

#include "kernels/templates/columns.h"
#include "kernels/templates/digits.h"
#include "kernels/templates/rows.h"
#include "kernels/templates/scan.h"
#include "kernels/templates/tidy.h"
#include "kernels/templates/within.h"

static const struct kernel this_kernel = {
    .span_digits = span_digits,
    .span_digits_back = span_digits_back,
    .fold_digits = fold_digits,
    .scan = scan,
    .widen = widen,
    .narrow_values = narrow_values,
    .narrow_xors = narrow_xors,
    .merge = merge,
    .find_xor = find_xor,
    .tidy = tidy,
    .blank_columns = blank_columns,
    .pass_within = pass_within,
};

#endif
