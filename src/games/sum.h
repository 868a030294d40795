/*
 * A sum rule says how the values of a position's components decide who wins. It folds components
 * into a small state, and states merge, so threads can each take a part of one position.
 *
 * Components come as running XORs: component i has the value xors[i] ^ xors[i + 1]. That makes the
 * commonest rule free, and any other can take the values apart again.
 */
#ifndef GAMES_SUM_H
#define GAMES_SUM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* All zeros is the sum of no components. */
struct sum {
    uint64_t total; /* the XOR of the values */
    uint64_t extra; /* the rule's own */
};

struct verdict {
    bool wins;        /* the player to move */
    bool draws;       /* neither player can force a win */
    bool is_infinite; /* play can go on for ever, and the position has no value */
    uint64_t value;   /* in normal play */
};

struct sum_rule {
    struct sum (*fold)(const uint64_t *xors, size_t count);
    struct sum (*merge)(struct sum front, struct sum back);
    struct verdict (*judge)(struct sum sum);
    /* The value that a component of the sum must get, in place of its own, to make it a loss.
     * NULL if that also depends on its place. */
    uint64_t (*losing_value)(struct sum sum, uint64_t own_value);
};

/* Normal play: the position's value is the XOR of its components', and 0 loses. */
extern const struct sum_rule xor_rule;

/* Misère play, where every component of value 0 that has a move has one to value 1. */
extern const struct sum_rule tame_rule;

/* The XOR rule's fold and judgement, for loops that cannot afford a call. */
static inline struct sum xor_fold(const uint64_t *xors, size_t count)
{
    return (struct sum){xors[count] ^ xors[0], 0};
}

static inline struct verdict xor_judge(struct sum sum)
{
    return (struct verdict){.wins = sum.total != 0, .value = sum.total};
}

static inline struct sum sum_add(const struct sum_rule *rule, struct sum sum, uint64_t value)
{
    return rule->merge(sum, rule->fold((const uint64_t[]){0, value}, 1));
}

#endif
