#include "kernels/kernel.h"

const char *kernel_fold_run(const struct kernel *kernel, const struct fold *fold, uint64_t *residue,
                            const char *at, const char *end)
{
    /* Short steps, so that the fold finds in cache what the span has just read. */
    const size_t step_nbytes = 4096;
    size_t ndigits = 0;
    do {
        ndigits = kernel->span_digits(at, smaller((size_t)(end - at), step_nbytes));
        *residue = kernel->fold_digits(fold, *residue, at, ndigits);
        at += ndigits;
    } while (ndigits == step_nbytes);
    return at;
}
