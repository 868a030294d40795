/* Moves, and how they are written down. */
#ifndef GAMES_MOVE_H
#define GAMES_MOVE_H

#include "base/buffer.h"

enum { MOVE_MAX_NUMBERS = GRUNDY_MAX_COUNTERS };

/* As the most numbers of a play: only memory limits them. */
#define ANY_LENGTH INT32_MAX

/* A move in one component. Moves are ordered by `choice`, then `part`. */
struct move {
    uint64_t choice; /* such as an amount, or a rule's index */
    uint64_t part;   /* the smaller part of a split, else 0 */
};

/* A move in a whole position. */
struct play {
    size_t component; /* from 0 */
    struct move move;
    /* Only where the move was found by listing options: its component, and what replaces that. */
    const uint64_t *before, *after;
    size_t nafter;
};

/* Is shown one play after another, each valid only during the call, until it returns false. */
struct play_visitor {
    bool (*visit)(void *context, const struct play *play);
    void *context;
    bool wants_repeats;      /* of a move that has several spellings */
    bool skips_parts;        /* one split for each heap and amount is enough */
    const struct play *only; /* if not NULL, the others may be left out */
};

static inline bool visit_play(struct play_visitor visitor, struct play play)
{
    return visitor.visit(visitor.context, &play);
}

static inline bool move_precedes(struct move a, struct move b)
{
    return a.choice != b.choice ? a.choice < b.choice : a.part < b.part;
}

/* A play as it is printed. */
struct spelling {
    uint64_t magnitudes[MOVE_MAX_NUMBERS];
    bool negative[MOVE_MAX_NUMBERS];
    unsigned count;
    unsigned overlong; /* in someone's answer: a bit for each whole number of 2^64 or more */
    /* A long play goes on with these numbers. With bases, each stands for itself less its base. */
    const uint64_t *rest, *bases;
    size_t nrest;
};

struct spelled_number {
    uint64_t magnitude;
    bool negative;
};

static inline size_t spelling_length(const struct spelling *spelling)
{
    return spelling->count + spelling->nrest;
}

static inline struct spelled_number spelling_at(const struct spelling *spelling, size_t i)
{
    if (i < spelling->count)
        return (struct spelled_number){spelling->magnitudes[i], spelling->negative[i]};
    i -= spelling->count;
    uint64_t base = spelling->bases ? spelling->bases[i] : 0;
    bool negative = spelling->rest[i] < base;
    return (struct spelled_number){negative ? base - spelling->rest[i] : spelling->rest[i] - base,
                                   negative};
}

enum reading {
    READING_PLAY,
    READING_NO_PLAY,
    READING_UNDECIDED /* its numbers are too large to tell */
};

struct game;
struct position;

struct notation {
    void (*spell)(const struct game *game, struct play play, struct spelling *spelling);
    /* Finds the play that a spelling names among these numbers, in the form that a search gives. */
    enum reading (*read)(const struct game *game, const uint64_t *numbers, size_t count,
                         const struct spelling *spelling, struct play *play);
    /* Appends the play in words. */
    bool (*explain)(struct play play, struct buffer *text);
    /* Makes the play among the position's numbers. False if it would change how many there are. */
    bool (*apply)(const struct game *game, struct play play, uint64_t *numbers);
    bool has_parts;
    bool splits; /* the part is one of two heaps, and either may be named */
    /*
     * For long plays, in place of `read`: the most numbers that one may have in a position of
     * `count`; and whether someone's numbers, negative ones in two's complement, name a winning
     * one. It may change them, and the play may point into them.
     */
    size_t (*max_length)(const struct game *game, size_t count);
    bool (*names_win)(const struct game *game, const struct position *position, uint64_t *given,
                      size_t ngiven, struct play *play);
};

/* The usual spelling: the component's index from 1, the choice, and perhaps the part. */
void spell_by_index(const struct game *game, struct play play, struct spelling *spelling);
enum reading read_by_index(const struct game *game, const uint64_t *numbers, size_t count,
                           const struct spelling *spelling, struct play *play);

#endif
