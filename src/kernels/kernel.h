/*
 * Kernels read plain text quickly: digits, blanks, line ends, and the file's separator directly
 * after a number. They check every byte, and return false for anything else, valid or not; the
 * lexer then reads that stretch. Their text starts at a number's first digit, after an ASCII byte,
 * and ends just before another's.
 */
#ifndef KERNELS_KERNEL_H
#define KERNELS_KERNEL_H

#include "base/machine.h"
#include "base/strings/decimal.h"
#include "kernels/fold.h"

enum {
    STRIP_NBYTES = 1 << 14, /* the most that `scan` takes, so that its results stay in cache */
    KERNEL_LOOKBEHIND = 32, /* bytes before the text that must be readable */
    KERNEL_SLACK = 64,      /* entries past its results that a kernel may write */
};

static inline size_t strip_capacity(size_t nbytes)
{
    return nbytes / 2 + KERNEL_SLACK;
}

struct plain_text {
    const char *bytes;
    size_t nbytes;
    char separator; /* ' ' for any blanks; else ',', ';' or '\t', which is then no blank */
};

/* The caller gives both arrays strip_capacity() entries. */
struct strip {
    bool may_be_narrow, is_narrow; /* then `numbers` holds entries of 16 bits */
    uint64_t *numbers;
    uint32_t *line_ends; /* for each line that has numbers and ends here, the count so far */
    size_t count, nlines;
    uint64_t nbreaks; /* all line ends, also those of empty lines */
};

enum { NARROW_MAX_WIDTH = 8 };

/* Past the preperiod, a number is folded by the period. Times the stride, it adds to an index. */
struct narrow_axis {
    uint16_t preperiod, period, stride;
};

/* A game's values, in a form that kernels read. Each index of folded numbers has 16 bits. */
struct narrow_table {
    const void *values;
    unsigned value_nbytes; /* 1 or 2 */
    unsigned width;
    uint64_t nunfolded; /* if the width is 1, the numbers below this are their own indexes */
    struct narrow_axis axes[NARROW_MAX_WIDTH]; /* all zeros if there is no period */
};

/* The caller gives `wins` room for as many lines as the text can hold, and KERNEL_SLACK more. */
struct outcomes {
    uint8_t *wins; /* 0 or 1 */
    size_t count;
    uint64_t nbreaks;
};

/* A game may bring a fused kernel, which takes whole lines straight to their outcomes. */
typedef bool fused_fn(struct plain_text text, struct outcomes *lines);

/* Text that `tidy` may make plain. It ends where a cell could begin. */
struct untidy_text {
    const char *bytes;
    size_t nbytes;
    char separator;
    bool starts_line;
    bool has_labels; /* each line's first number is to be dropped */
    bool has_late_comments;
};

struct tidy_counts {
    uint64_t nbreaks;
    uint64_t nrows;  /* that have lost cells, and must each still have a number */
    bool has_floats; /* like 5.0, which have lost their fractions */
};

enum { MAX_BLANKED_CELLS = 64 };

/* Whole rows, with ',', ';' or a tab between their cells, which count from 0. */
struct table_text {
    const char *bytes;
    size_t nbytes;
    char separator;
    struct range kept;
    uint64_t ncells; /* up to MAX_BLANKED_CELLS, and past each end of `kept` that rows may reach */
    bool has_no_more_cells;
};

/* Numbers without sign or leading zero, each followed by one `gap`. */
struct strict_run {
    const char *at; /* some other byte ends the text, and 72 more can be read */
    char gap;
    int64_t low, high;      /* neither is negative */
    bool has_low, has_high; /* a number that was passed equals that bound */
};

/* What the table builders merge at a time. */
enum { ROW_NBYTES = 256 };

struct kernel {
    /* How many bytes at the start are digits. */
    size_t (*span_digits)(const char *bytes, size_t nbytes);
    /* How many of the bytes just before `end` are. */
    size_t (*span_digits_back)(const char *end, size_t nbytes);
    fold_digits_fn *fold_digits;
    bool (*scan)(struct plain_text text, const struct fold *fold, struct strip *strip);
    /* These three take a narrow strip's numbers. They are NULL if `scan` leaves none narrow. */
    void (*widen)(uint64_t *numbers, const uint16_t *narrow, size_t count); /* in place too */
    /* Both are false unless the table has all. The second sets xors[i + 1] to xors[i] ^ value i. */
    bool (*narrow_values)(const struct narrow_table *table, const uint16_t *numbers,
                          size_t ncomponents, uint16_t *values);
    bool (*narrow_xors)(const struct narrow_table *table, const uint16_t *heaps, size_t count,
                        uint64_t *xors);
    /* ORs into `merged` the rows that start at each distance before `here`. */
    void (*merge)(uint8_t *merged, const uint8_t *here, const uint32_t *distances, size_t count);
    /* The first index at which a ^ b is `value`; else `count`. */
    size_t (*find_xor)(const uint16_t *a, const uint16_t *b, size_t count, uint16_t value);
    /*
     * Copies the text with only its numbers and line ends left among blanks, and then a digit. It
     * may write KERNEL_SLACK bytes more, and work in place. NULL where that would not pay.
     */
    bool (*tidy)(struct untidy_text text, char *out, struct tidy_counts *counts);
    /*
     * Copies the text with blanks for the cells that are not kept, and for their separators.
     * Returns how many rows it has, or 0 to decline. Like `tidy`, it may write more, or be NULL.
     */
    uint64_t (*blank_columns)(struct table_text text, char *out);
    /*
     * Passes up to `most` numbers within the bounds, and returns how many. It stops up to 64 bytes
     * before any doubt. NULL where that would not pay.
     */
    uint64_t (*pass_within)(struct strict_run *run, uint64_t most);
};

const struct kernel *kernel_for(enum isa isa);

/* Folds the digits that start at `at` into *residue, and returns their end. */
const char *kernel_fold_run(const struct kernel *kernel, const struct fold *fold, uint64_t *residue,
                            const char *at, const char *end);

#endif
