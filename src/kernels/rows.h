/* The inner loops of the table builders, once per instruction set. */
#ifndef KERNELS_ROWS_H
#define KERNELS_ROWS_H

#include <stddef.h>
#include <stdint.h>

#include "base/machine.h"

enum { ROW_NBYTES = 256 };

struct row_kernel {
    /* ORs into `merged` the rows that start at each distance before `here`. */
    void (*merge)(uint8_t *merged, const uint8_t *here, const uint32_t *distances, size_t count);
    /* The first index at which a ^ b is `value`; else `count`. */
    size_t (*find_xor)(const uint16_t *a, const uint16_t *b, size_t count, uint16_t value);
};

const struct row_kernel *row_kernel_for(enum isa isa);

size_t find_xor_scalar(const uint16_t *a, const uint16_t *b, size_t count, uint16_t value);

extern const struct row_kernel row_kernel_avx2;

#endif
