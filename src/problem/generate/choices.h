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

/*
 * The choices of one round or one item, which can go if the choice that counts them is lowered.
 * Those of one counter and one index go together, as the letters of a grid's column do.
 */
struct extent {
    size_t counter, index, start, end;
    bool has_parent; /* its first choice is the index of an earlier one, or 0 for their root */
};

/* Goes through all the ways to make a series of choices. The last choice turns fastest. */
struct odometer {
    struct buffer wheels;
    size_t at;
    bool falls; /* it begins with the greatest numbers */
};

/* Sets it to the next way to make the choices that it has just made. False after the last. */
bool odometer_advance(struct odometer *odometer);

struct chooser {
    struct buffer tape;
    size_t at;
    bool is_replay; /* past the tape's end each choice is 0, and nothing is drawn again */
    struct random random;
    enum fill fill;
    uint64_t scale;
    uint64_t nattempts; /* that have failed here. Each widens what a fill or a scale allows. */
    uint64_t nmisses;   /* of a planned test: the failures here that were of an outcome */
    uint64_t nmisses_at_full_size; /* those among `nattempts` for which sizes do not give way */
    struct odometer *odometer;     /* if set, it makes the choices of arrays and fields */
    struct buffer *intervals; /* if set, it gets the interval of each choice that is recalled */
    bool lacks_memory;
};

static inline int64_t *tape_choices(const struct buffer *tape)
{
    return buffer_items(tape);
}

static inline bool is_fresh(const struct chooser *chooser)
{
    return !chooser->is_replay && chooser->at >= buffer_count(&chooser->tape);
}

static inline bool takes_suggestions(const struct chooser *chooser)
{
    return is_fresh(chooser) && !chooser->odometer;
}

/* Puts a choice on the tape before it is made. */
static inline void suggest(struct chooser *chooser, int64_t choice)
{
    chooser->lacks_memory |= !buffer_push(&chooser->tape, (uint64_t)choice);
}

static inline int128 size_of(struct interval interval)
{
    return interval.low > interval.high ? 0 : (int128)interval.high - interval.low + 1;
}

static inline struct interval common_part(struct interval a, struct interval b)
{
    return (struct interval){a.low > b.low ? a.low : b.low, a.high < b.high ? a.high : b.high};
}

/* The interval must not be empty. With FILL_RANDOM it overrides the chooser's fill. */
int64_t choose_number(struct chooser *chooser, struct interval interval, enum fill fill);

/* Whatever the fill and the scale. */
int64_t choose_evenly(struct chooser *chooser, struct interval interval);

/* A number to put on the tape in place of one that did not do. */
int64_t draw_instead(struct chooser *chooser, struct interval interval, enum fill fill,
                     uint64_t nattempts);

/* Any 64 bits, whatever the fill and the scale. */
uint64_t choose_bits(struct chooser *chooser, uint64_t mask);

/* Appends to the list. If they must be distinct, the interval has enough. */
void choose_array(struct chooser *chooser, struct interval interval, size_t count, bool is_distinct,
                  enum order order, enum fill fill, struct buffer *list);

/* For an upper bound of 2^63 or more. Long digits go to `digits`, which is emptied first. */
struct long_number choose_long(struct chooser *chooser, struct long_number low,
                               struct long_number high, struct buffer *digits);

/* A number that was so chosen, plus 1 or -1. Its digits go to `digits` likewise. */
struct long_number step_long(struct chooser *chooser, struct long_number number, int step,
                             struct buffer *digits);

#endif
