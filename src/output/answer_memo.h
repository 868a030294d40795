/* Keeps moves as text, so that a long file need not find and spell each one anew. */
#ifndef OUTPUT_ANSWER_MEMO_H
#define OUTPUT_ANSWER_MEMO_H

#include "base/arithmetic.h"
#include "output/answer.h"

enum { MEMO_NUMBERS = 1 << 14, MEMO_VALUES = 64 };

/*
 * For sums under the XOR rule. What a component can do for its position depends only on itself and
 * the position's value. Threads share the memo and fill it as they go: an entry is one word and a
 * fact of the game, so it needs no lock and never goes stale.
 *
 * All zeros knows nothing, and an extra entry that stays so stands for all larger numbers.
 */
struct move_memo {
    /* By component: a bit for each value of a position in which it has no winning move. */
    _Atomic uint64_t useless[MEMO_NUMBERS + 1];
    /* By that value and component: the move in up to seven characters, and their count above. */
    _Atomic uint64_t texts[MEMO_VALUES][MEMO_NUMBERS + 1];
};

/* NULL if the game can have none, or has not yet been asked enough to pay for one. */
struct move_memo *memo_for(const struct game *game, size_t nqueries);

/* Like put_answer. The components before `first` are known to be useless. */
char *memo_learn_move(char *out, struct move_memo *memo, const struct game *game,
                      const struct position *position, size_t first);

static inline bool memo_is_useless(struct move_memo *memo, uint64_t number, uint64_t value)
{
    _Atomic uint64_t *bits = &memo->useless[smaller(number, MEMO_NUMBERS)];
    return atomic_load_explicit(bits, memory_order_relaxed) >> value & 1;
}

/*
 * The first component that may win. Some does, so the search ends. About every second one does, so
 * a branch on each would be mispredicted, and a few are tried at once.
 */
static inline size_t memo_first_useful(struct move_memo *memo, struct position position)
{
    enum { AT_ONCE = 4 };
    for (size_t first = 0;; first += AT_ONCE) {
        unsigned useless = 0;
        for (unsigned i = 0; i < AT_ONCE; i++) {
            uint64_t number = position.numbers[smaller(first + i, position.count - 1)];
            useless |= (unsigned)memo_is_useless(memo, number, position.sum.total) << i;
        }
        if (useless != (1U << AT_ONCE) - 1)
            return first + lowest_bit(~useless);
    }
}

/* The position's value must be below MEMO_VALUES, and must be that of a win. */
static inline char *memo_put_move(char *out, struct move_memo *memo, const struct game *game,
                                  struct position position)
{
    size_t first = memo_first_useful(memo, position);
    uint64_t text = atomic_load_explicit(
        &memo->texts[position.sum.total][smaller(position.numbers[first], MEMO_NUMBERS)],
        memory_order_relaxed);
    if (__builtin_expect(text == 0, 0)) {
        struct position copy = position; /* so that the other case need not store it */
        return memo_learn_move(out, memo, game, &copy, first);
    }
    out = put_number(out, first + 1);
    *out++ = ' ';
    memcpy(out, &text, sizeof text);
    out += text >> 56;
    *out = '\n';
    return out + 1;
}

/* Lines for what a game's look_up_moves gave. May write KEPT_LINE_NBYTES past their end. */
enum { KEPT_LINE_NBYTES = 32 };
char *put_ranked_moves(char *out, const struct game *game, const uint64_t *xors, size_t count,
                       uint64_t *nwins);

#endif
