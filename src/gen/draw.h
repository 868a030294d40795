/* Random numbers of any length: how they are drawn, spelled and valued. */
#ifndef GEN_DRAW_H
#define GEN_DRAW_H

#include "gen/random.h"
#include "kernels/kernel.h"

/* A number's value; or, when it is drawn by length, the seed of its digits. */
struct drawn {
    uint64_t value;
    uint64_t ndigits; /* 0 for a value */
};

enum { SMALL_VALUES = 10001 };

struct draw {
    struct range range; /* of values, lengths, or places in `labels` */
    bool by_length;
    const uint64_t *labels;           /* the components that a game lists, or NULL */
    uint64_t spellings[SMALL_VALUES]; /* the digits and a blank; the top byte counts them */
    uint32_t quads[10000];            /* "0000" to "9999" */
};

enum { DRAW_SLACK = 32, DRAW_PART_NDIGITS = 4096 };

void draw_init(struct draw *draw, struct range range, bool by_length, const uint64_t *labels);

uint64_t draw_max_ndigits(const struct draw *draw);

static inline struct drawn draw_number(const struct draw *draw, struct random *random)
{
    uint64_t pick = random_in(random, draw->range);
    if (draw->by_length)
        return (struct drawn){random_next(random), pick};
    return (struct drawn){draw->labels ? draw->labels[pick] : pick, 0};
}

static inline uint64_t drawn_length(struct drawn number)
{
    return number.ndigits ? number.ndigits : decimal_length(number.value);
}

/* Takes the next four digits out of a binary fraction. */
static inline char *put_quad(char *out, const struct draw *draw, uint64_t *fraction)
{
    uint128 scaled = (uint128)*fraction * 10000;
    *fraction = (uint64_t)scaled;
    memcpy(out, &draw->quads[scaled >> 64], 4);
    return out + 4;
}

/*
 * Writes up to DRAW_PART_NDIGITS of a number that was drawn by length, from digit `start`, which is
 * a multiple of that. Returns their end, and may write DRAW_SLACK bytes past it.
 */
static inline char *put_part(char *out, const struct draw *draw, struct drawn number,
                             uint64_t start)
{
    char *end = out + smaller(number.ndigits - start, DRAW_PART_NDIGITS);
    struct random random = {number.value + start / 16 * RANDOM_STEP};
    for (char *at = out; at < end;) {
        uint64_t fraction = random_next(&random);
        for (int i = 0; i < 4; i++)
            at = put_quad(at, draw, &fraction);
    }
    if (start == 0 && number.ndigits > 1)
        *out = (char)('1' + ((uint128)number.value * 9 >> 64));
    return end;
}

/* The same for a whole number that has at most DRAW_PART_NDIGITS. */
static inline char *put_drawn(char *out, const struct draw *draw, struct drawn number)
{
    return number.ndigits ? put_part(out, draw, number, 0) : decimal_put(out, number.value);
}

/* Does `spellings` hold every number that can be drawn? */
static inline bool draw_is_small(const struct draw *draw)
{
    return !draw->by_length && !draw->labels && draw->range.high < SMALL_VALUES;
}

/* The number as a game takes it. The fold must be set if it can be 2^64 or more. */
uint64_t drawn_value(const struct draw *draw, const struct fold *fold, const struct kernel *kernel,
                     struct drawn number);

#endif
