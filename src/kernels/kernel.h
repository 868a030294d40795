/*
 * Kernels read plain text quickly: digits, blanks, line ends, and the file's separator directly
 * after a number. They check every byte, and return false for anything else, valid or not; the
 * lexer then reads that stretch. Their text starts at a number's first digit, and ends just before
 * another's.
 */
#ifndef KERNELS_KERNEL_H
#define KERNELS_KERNEL_H

#include "base/machine.h"
#include "kernels/fold.h"

enum {
    STRIP_NBYTES = 1 << 14, /* the most that `scan` takes, so that its results stay in cache */
    KERNEL_LOOKBEHIND = 32, /* bytes before the text that must be readable */
    KERNEL_SLACK = 64,      /* entries past its results that a kernel may write */
    WAND_LINE_MIN_NBYTES = 8,
};

static inline size_t strip_capacity(size_t nbytes)
{
    return nbytes / 2 + KERNEL_SLACK;
}

struct plain_text {
    const char *bytes;
    size_t nbytes;
    char separator; /* ' ' for blanks, else ',' or ';' */
};

/* The caller gives both arrays strip_capacity() entries. */
struct strip {
    uint64_t *numbers;
    uint32_t *line_ends; /* for each line that has numbers and ends here, the count so far */
    size_t count, nlines;
    uint64_t nbreaks; /* all line ends, also those of empty lines */
};

/* The caller gives `wins` room for nbytes / WAND_LINE_MIN_NBYTES + KERNEL_SLACK entries. */
struct wand_lines {
    uint8_t *wins; /* 0 or 1 */
    size_t count;
    uint64_t nbreaks;
};

struct kernel {
    /* How many bytes at the start are digits. */
    size_t (*span_digits)(const char *bytes, size_t nbytes);
    /* How many of the bytes just before `end` are. */
    size_t (*span_digits_back)(const char *end, size_t nbytes);
    fold_digits_fn *fold_digits;
    bool (*scan)(struct plain_text text, const struct fold *fold, struct strip *strip);
    /* Whole lines of four counters, straight to outcomes. NULL where `scan` is faster. */
    bool (*wand)(struct plain_text text, struct wand_lines *lines);
};

struct kernel kernel_for(enum isa isa);

/* Folds the digits that start at `at` into *residue, and returns their end. */
const char *kernel_fold_run(const struct kernel *kernel, const struct fold *fold, uint64_t *residue,
                            const char *at, const char *end);

size_t span_digits_scalar(const char *bytes, size_t nbytes);
size_t span_digits_back_scalar(const char *end, size_t nbytes);

struct kernel kernel_scalar(void);
struct kernel kernel_avx2(void);

#endif
