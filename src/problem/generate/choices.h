/*
 * Every random decision of the generator is a number on a tape. A tape that has been changed can be
 * played again: each choice is then moved into whatever range applies, so the file is still valid.
 * That is how a position is made to lose, and how a failing input is shrunk.
 */
#ifndef PROBLEM_GENERATE_CHOICES_H
#define PROBLEM_GENERATE_CHOICES_H

#include "gen/random.h"
#include "language/program.h"

#define NO_CHOICE SIZE_MAX

enum { CHOICE_STEPS = 100 /* on a meter, with all that follows from one choice */ };

struct interval {
    int64_t low, high;
};

/* The choices of one round or one item, which can go if the choice that counts them is lowered. */
struct extent {
    size_t counter, start, end;
};

struct chooser {
    struct buffer tape;
    size_t at;
    bool is_replay; /* past the tape's end each choice is 0, and nothing is drawn again */
    struct random random;
    enum fill fill;
    uint64_t scale;
    uint64_t nattempts; /* that have failed here. Each widens what a fill or a scale allows. */
    bool lacks_memory;
};

static inline int64_t *tape_choices(const struct buffer *tape)
{
    return buffer_items(tape);
}

/* The interval must not be empty. With FILL_RANDOM it overrides the chooser's fill. */
int64_t choose_number(struct chooser *chooser, struct interval interval, enum fill fill);

/* Any 64 bits, whatever the fill and the scale. */
uint64_t choose_bits(struct chooser *chooser, uint64_t mask);

/* Appends to the list. If they must be distinct, the interval has enough. */
void choose_array(struct chooser *chooser, struct interval interval, size_t count, bool is_distinct,
                  enum order order, enum fill fill, struct buffer *list);

/* For an upper bound of 2^63 or more. Long digits go to `digits`, which is emptied first. */
struct long_number choose_long(struct chooser *chooser, struct long_number low,
                               struct long_number high, struct buffer *digits);

#endif
