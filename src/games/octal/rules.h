/* An octal game's rules, as the digits of Guy and Smith's code. */
#ifndef GAMES_OCTAL_RULES_H
#define GAMES_OCTAL_RULES_H

#include <stdbool.h>
#include <stdint.h>

enum { MAX_OCTAL_PLACES = 64 };

/* The bits of a digit: what a move that takes its amount may leave of the heap. */
enum { LEAVES_NOTHING = 1, LEAVES_ONE_HEAP = 2, LEAVES_TWO_HEAPS = 4 };

struct octal_rules {
    uint8_t digits[MAX_OCTAL_PLACES + 1]; /* by amount */
    unsigned last;                        /* the last nonzero digit's place, or 0 */
    bool unequal_parts;                   /* Grundy's game, which is not quite octal */
};

static inline bool octal_splits(const struct octal_rules *rules, unsigned amount)
{
    return rules->digits[amount] & LEAVES_TWO_HEAPS;
}

/* May a move take this amount, and leave the rest in one piece? */
static inline bool octal_leaves_whole(const struct octal_rules *rules, uint64_t amount,
                                      uint64_t rest)
{
    return rules->digits[amount] & (rest ? LEAVES_ONE_HEAP : LEAVES_NOTHING);
}

static inline unsigned octal_count_splitting(const struct octal_rules *rules)
{
    unsigned count = 0;
    for (unsigned amount = 0; amount <= rules->last; amount++)
        count += octal_splits(rules, amount);
    return count;
}

/* One past the largest smaller part of what a move may split. */
static inline uint64_t octal_parts_end(const struct octal_rules *rules, uint64_t rest)
{
    return rest / 2 + (rules->unequal_parts ? rest % 2 : 1);
}

#endif
